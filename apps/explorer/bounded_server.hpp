// A server that reads only so much of a request. Before it had CPPHTTPLIB_HEADER_MAX_COUNT,
// cpp-httplib kept header lines of any length and number, and Debian 12 has such a version.
#pragma once

#include <httplib.h>

#include <array>
#include <string>
#include <string_view>

namespace chomp::explorer {

#ifdef CPPHTTPLIB_HEADER_MAX_COUNT

using BoundedServer = httplib::Server;

#else

/// Reads a request from memory, and collects the response. It has the members of every version of
/// httplib::Stream, so none of them can say `override`.
// NOLINTBEGIN(modernize-use-override)
class MemoryStream final : public httplib::Stream {
 public:
  explicit MemoryStream(std::string_view request) : request_(request) {}

  [[nodiscard]] const std::string& response() const { return response_; }

  ssize_t read(char* bytes, std::size_t size) {
    const std::size_t count = request_.copy(bytes, size);
    request_.remove_prefix(count);
    return static_cast<ssize_t>(count);
  }
  ssize_t write(const char* bytes, std::size_t size) {
    response_.append(bytes, size);
    return static_cast<ssize_t>(size);
  }
  [[nodiscard]] bool is_readable() const { return true; }
  [[nodiscard]] bool is_writable() const { return true; }
  [[nodiscard]] bool wait_readable() const { return true; }
  [[nodiscard]] bool wait_writable() const { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  [[nodiscard]] socket_t socket() const { return 0; }
  [[nodiscard]] time_t duration() const { return 0; }

 private:
  std::string_view request_;
  std::string response_;
};
// NOLINTEND(modernize-use-override)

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
    MemoryStream stream(head);
    const bool served = process(stream);
    const std::string& response = stream.response();
    send(socket, response.data(), response.size(), MSG_NOSIGNAL);
    close(socket);
    return served;
  }
};

#endif

}  // namespace chomp::explorer
