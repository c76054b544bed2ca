#include "apps/explorer/explorer.hpp"

#include <fmt/format.h>

#include <cerrno>

#include "apps/explorer/api.hpp"
#include "apps/explorer/bounded_server.hpp"
#include "apps/explorer/host_names.hpp"
#include "apps/explorer/page.hpp"
#include "apps/shell/process.hpp"
#include "chomp/error.hpp"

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

std::string rows_of(const Request& request) {
  if (!request.has_param("rows")) throw InputError("give rows, as in ?rows=10,10,8");
  return parameter(request, "rows");
}

httplib::Server::Handler route(const Api& routes,
                               std::string (*answer)(const Api&, const Request&)) {
  return [&routes, answer](const Request& request, Response& response) {
    try {
      response.set_content(answer(routes, request), kJson);
    } catch (const InputError& error) {
      refuse(response, 400, error.what());
    } catch (const LimitError& error) {
      refuse(response, 400, error.what());
    } catch (const std::exception& error) {
      refuse(response, 500, error.what());
    }
  };
}

void add_routes(httplib::Server& server, const Api& routes) {
  const auto add = [&](const char* path, std::string (*answer)(const Api&, const Request&)) {
    server.Get(path, route(routes, answer));
  };
  add("/api/position", [](const Api& api, const Request& request) {
    return api.position(rows_of(request), parameter(request, "whole") == "1");
  });
  add("/api/move",
      [](const Api& api, const Request& request) { return api.move(rows_of(request)); });
  add("/api/advice",
      [](const Api& api, const Request& request) { return api.advice(rows_of(request)); });
  add("/api/atlas", [](const Api& api, const Request& request) {
    return api.atlas(parameter(request, "from", "1"), parameter(request, "record") == "1");
  });
  add("/api/several", [](const Api& api, const Request&) { return api.several(); });
  add("/api/store", [](const Api& api, const Request&) { return api.store(); });
}

/// It runs before a body is read. Many ranges would each copy the response.
httplib::Server::HandlerResponse screen(const HostNames& names, const Request& request,
                                        Response& response) {
  // Every browser names the host.
  if (request.has_header("Host") && !names.accepts(request.get_header_value("Host"))) {
    refuse(response, 403,
           "the server does not answer to that name: start it with --allow-host NAME");
  } else if (request.method != "GET" && request.method != "HEAD") {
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
  const auto listener = std::make_shared<socket_t>();
  server.set_socket_options([listener](socket_t socket) {
    *listener = socket;
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  errno = EADDRNOTAVAIL;  // If the host has no address.
  const int port = address.port == 0 ? server.bind_to_any_port(address.host)
                   : server.bind_to_port(address.host, address.port) ? address.port
                                                                     : -1;
  // The library lets only 5 connections wait. After a pause, the others would wait for TCP's
  // retries.
  if (port > 0 && listen(*listener, SOMAXCONN) == 0) return port;
  const std::string cause = std::generic_category().message(errno);
  throw StoreError(fmt::format("cannot listen on {}, port {}: {}; try another --port or --host",
                               address.host, address.port, cause));
}

}  // namespace

void serve(const Solver& solver, const Address& address,
           const std::function<void(const std::string&)>& ready) {
  const HostNames names(address.host, address.more_names);
  const Api api(solver);
  BoundedServer server;
  // The library hangs if it cannot start all of its threads. Half are left for the solver.
  const int threads = shell::threads_available(16) / 2;
  if (threads == 0)
    throw LimitError("cannot start a thread: raise the limit of ulimit -u, or of ulimit -v");
  server.new_task_queue = [threads] { return new httplib::ThreadPool(threads); };
  server.set_keep_alive_max_count(1);  // An idle connection would hold a thread.
  server.set_default_headers({{"Content-Security-Policy", "default-src 'self'; base-uri 'none'"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([&names](const Request& request, Response& response) {
    return screen(names, request, response);
  });
  server.set_error_handler(httplib::Server::Handler(explain));
  add_routes(server, api);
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
