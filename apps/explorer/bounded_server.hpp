// A server that reads only so much of a request. Before it had CPPHTTPLIB_HEADER_MAX_COUNT,
// cpp-httplib kept header lines of any length and number, and Debian 12 has such a version.
#pragma once

#include <httplib.h>

#include <array>
#include <string_view>

namespace chomp::explorer {

#ifdef CPPHTTPLIB_HEADER_MAX_COUNT

using BoundedServer = httplib::Server;

#else

/// Serves one request for each connection, from a buffer that holds its head.
class BoundedServer final : public httplib::Server {
  /// Version 0.18 added the addresses of both ends, and has no macro that says so.
  template <typename Stream>
  bool process(Stream& stream) {
    bool closed = false;
    if constexpr (requires { process_request(stream, true, closed, nullptr); }) {
      return process_request(stream, true, closed, nullptr);
    } else {
      return process_request(stream, "", 0, "", 0, true, closed, nullptr);
    }
  }

  bool process_and_close_socket(socket_t socket) override {
    std::array<char, 64 << 10U> buffer{};
    std::string_view head;
    for (ssize_t count = 1; count > 0 && head.find("\r\n\r\n") == std::string_view::npos;) {
      count = recv(socket, buffer.data() + head.size(), buffer.size() - head.size(), 0);
      if (count > 0) head = {buffer.data(), head.size() + count};
    }
    httplib::detail::BufferStream stream;
    stream.write(head.data(), head.size());
    const bool served = process(stream);
    const std::string_view response = std::string_view(stream.get_buffer()).substr(head.size());
    send(socket, response.data(), response.size(), MSG_NOSIGNAL);
    close(socket);
    return served;
  }
};

#endif

}  // namespace chomp::explorer
