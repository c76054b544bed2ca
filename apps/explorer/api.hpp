// The answers of the explorer's routes, as JSON. Bad input throws InputError or LimitError.
#pragma once

#include <string>
#include <string_view>

#include "chomp/analysis/chomp.hpp"
#include "chomp/analysis/solved_box.hpp"

namespace chomp::explorer {

class Api {
 public:
  /// Throws StoreError if something other than an intact store is at `store`.
  Api(const std::filesystem::path& store, const Resources& resources);

  /// What `chomp query` prints.
  [[nodiscard]] std::string position(std::string_view rows) const;
  /// A page of the atlas, which starts at the column `from`.
  [[nodiscard]] std::string atlas(std::string_view from) const;

 private:
  Solver solver_;
  SolvedBox small_boards_;  // So that the atlas is not empty without a store.
};

std::string error_json(std::string_view cause);

}  // namespace chomp::explorer
