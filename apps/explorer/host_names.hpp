// The names that the server answers to. A foreign web page can make its own name lead to this
// machine (DNS rebinding), but its requests then carry that name. An IP address cannot be borrowed
// in that way.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace chomp::explorer {

class HostNames {
 public:
  /// Those of loopback, `bound` and `more`. If `bound` stands for all interfaces, also this
  /// machine's name and any IP address. Throws InputError if one of `more` is no bare name.
  HostNames(const std::string& bound, const std::vector<std::string>& more);

  /// `header` is the value of Host. Its port does not matter, since a tunnel may have another.
  [[nodiscard]] bool accepts(const std::string& header) const;

 private:
  std::set<std::string> names_{"localhost", "::1"};
  bool any_address_ = false;
};

}  // namespace chomp::explorer
