#include "apps/explorer/host_names.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string.hpp>
#include <climits>
#include <optional>

#include "chomp/error.hpp"
#include "io/read/text.hpp"

namespace chomp::explorer {
namespace {

/// In its usual spelling. Nothing if it is no IP address.
std::optional<std::string> ip_address(const std::string& name) {
  for (const int family : {AF_INET, AF_INET6}) {
    in6_addr bytes{};
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (inet_pton(family, name.c_str(), &bytes) == 1)
      return inet_ntop(family, &bytes, text.data(), text.size());
  }
  return std::nullopt;
}

std::string canonical(std::string name) {
  if (name.starts_with('[') && name.ends_with(']')) name = name.substr(1, name.size() - 2);
  if (name.ends_with('.')) name.pop_back();
  return ip_address(name).value_or(boost::to_lower_copy(name));
}

}  // namespace

HostNames::HostNames(const std::string& bound, const std::vector<std::string>& more) {
  for (const std::string& given : more) {
    const std::string name = canonical(given);
    if (name.empty() || (!ip_address(name) && name.find_first_of(":/*, ") != std::string::npos)) {
      throw InputError(
          fmt::format("--allow-host takes one name with no port, like lab.example.org, not '{}'",
                      io::excerpt(given)));
    }
    names_.insert(name);
  }
  const std::string own = canonical(bound);
  names_.insert(own);
  any_address_ = own == "0.0.0.0" || own == "::" || own.empty();
  std::array<char, HOST_NAME_MAX + 1> machine{};
  if (any_address_ && gethostname(machine.data(), machine.size() - 1) == 0) {
    const std::string name = canonical(machine.data());
    names_.insert({name, name.substr(0, name.find('.'))});
  }
}

bool HostNames::accepts(const std::string& header) const {
  const std::size_t colon = header.find_last_not_of("0123456789");
  const bool has_port = colon != std::string::npos && header[colon] == ':';
  const std::string name = canonical(has_port ? header.substr(0, colon) : header);
  if (names_.contains(name) || name.ends_with(".localhost")) return true;
  return ip_address(name) && (any_address_ || name.starts_with("127."));
}

}  // namespace chomp::explorer
