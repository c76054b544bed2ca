// The explorer: a page, and the routes that it reads a store through. docs/explorer.md gives
// them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "chomp/chomp.hpp"

namespace chomp::explorer {

struct Address {
  std::string host = "127.0.0.1";
  int port = 0;                         ///< 0: any that is free.
  std::vector<std::string> more_names;  ///< See HostNames.
};

/// Passes the page's URL to `ready`, then serves until the process ends. Throws StoreError if the
/// store or the address cannot be used.
void serve(const Solver& solver, const Address& address,
           const std::function<void(const std::string&)>& ready);

}  // namespace chomp::explorer
