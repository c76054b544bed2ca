#include "apps/explorer/explorer.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <mutex>

#include "apps/explorer/api.hpp"
#include "apps/explorer/bounded_server.hpp"
#include "apps/explorer/page.hpp"
#include "chomp/error.hpp"
#include "solver/machine/limits.hpp"

namespace chomp::explorer {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kJson = "application/json; charset=utf-8";

void refuse(Response& response, int status, std::string_view cause) {
  response.status = status;
  response.set_content(error_json(cause), kJson);
}

std::string parameter(const Request& request, const char* name, const std::string& fallback = {}) {
  if (request.get_param_value_count(name) > 1) {
    throw InputError(fmt::format("{} is given more than once", name));
  }
  return request.has_param(name) ? request.get_param_value(name) : fallback;
}

/// Requests take turns at the API, so their memory and threads do not add up.
httplib::Server::Handler route(std::mutex& turn,
                               const std::function<std::string(const Request&)>& answer) {
  return [&turn, answer](const Request& request, Response& response) {
    try {
      const std::scoped_lock lock(turn);
      response.set_content(answer(request), kJson);
    } catch (const InputError& error) {
      refuse(response, 400, error.what());
    } catch (const LimitError& error) {
      refuse(response, 400, error.what());
    } catch (const std::exception& error) {
      refuse(response, 500, error.what());
    }
  };
}

/// It runs before a body is read. Many ranges would each copy the response.
httplib::Server::HandlerResponse screen(const Request& request, Response& response) {
  if (request.method != "GET" && request.method != "HEAD") {
    response.set_header("Allow", "GET, HEAD");
    refuse(response, 405, "the explorer only reads: use GET");
  } else if (request.ranges.size() > 1) {
    refuse(response, 400, "ask for one range at most");
  } else {
    return httplib::Server::HandlerResponse::Unhandled;
  }
  return httplib::Server::HandlerResponse::Handled;
}

/// The library itself refuses a long address, and gives no cause.
void explain(const Request& /*request*/, Response& response) {
  if (response.status != 414) return;
  refuse(response, 414,
         fmt::format("the address is past the limit of {} bytes: write equal rows as in 10^7,3",
                     CPPHTTPLIB_REQUEST_URI_MAX_LENGTH));
}

int bind(httplib::Server& server, const Address& address) {
  // The library's default would let two servers share a port.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  errno = EADDRNOTAVAIL;  // If the host has no address.
  const int port = address.port == 0 ? server.bind_to_any_port(address.host)
                   : server.bind_to_port(address.host, address.port) ? address.port
                                                                     : -1;
  if (port > 0) return port;
  const std::string cause = std::generic_category().message(errno);
  throw StoreError(fmt::format("cannot listen on {}, port {}: {}; try another --port or --host",
                               address.host, address.port, cause));
}

}  // namespace

void serve(Workspace& workspace, const std::filesystem::path& store, const Address& address,
           const std::function<void(const std::string&)>& ready) {
  Api api(workspace, store);
  std::mutex turn;
  BoundedServer server;
  // The library hangs if it cannot start all of its threads. Half are left for the solver.
  const int threads = ThreadGroup::count_available(address_space_is_limited() ? 4 : 16) / 2;
  if (threads == 0) throw NoThread();
  server.new_task_queue = [threads] { return new httplib::ThreadPool(threads); };
  server.set_default_headers({{"Content-Security-Policy", "default-src 'self'; base-uri 'none'"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler(screen);
  server.set_error_handler(httplib::Server::Handler(explain));
  server.Get("/api/position", route(turn, [&](const Request& request) {
               if (!request.has_param("rows")) throw InputError("give rows, as in ?rows=10,10,8");
               return api.position(parameter(request, "rows"));
             }));
  server.Get("/api/atlas", route(turn, [&](const Request& request) {
               return api.atlas(parameter(request, "from", "1"));
             }));
  for (const PageFile& file : kPageFiles) {
    server.Get(file.path, [&file](const Request&, Response& response) {
      response.set_content(std::string(embedded_page(file.name)), file.type);
    });
  }

  const int port = bind(server, address);
  const bool ipv6 = address.host.find(':') != std::string::npos;
  ready(fmt::format("http://{}:{}/", ipv6 ? "[" + address.host + "]" : address.host, port));
  if (!server.listen_after_bind()) throw StoreError("the server cannot accept connections");
}

}  // namespace chomp::explorer
