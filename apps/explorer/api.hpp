// The answers of the explorer's routes, as JSON. Bad input throws InputError or LimitError.
#pragma once

#include <string>
#include <string_view>

#include "workspace/workspace.hpp"

namespace chomp::explorer {

/// For one thread at a time. It sees the boxes that are solved while it lives.
class Api {
 public:
  Api(Workspace& workspace, std::filesystem::path store);

  /// What `chomp query` prints.
  std::string position(std::string_view rows);
  /// A page of the atlas, which starts at the column `from`.
  std::string atlas(std::string_view from);

 private:
  Workspace& workspace_;
  std::filesystem::path store_;
  std::shared_ptr<const Table> small_boards_;  // So that the atlas is not empty without a store.
};

std::string error_json(std::string_view cause);

}  // namespace chomp::explorer
