// The answers of the explorer's routes, as JSON. Bad input throws InputError or LimitError.
#pragma once

#include <string>
#include <string_view>

#include "surveys/perfect_play.hpp"
#include "workspace/workspace.hpp"

namespace chomp::explorer {

/// For one thread at a time. It sees what is solved while it lives.
class Api {
 public:
  /// One of `sharers` that share the memory. Throws StoreError if the store cannot be read.
  Api(std::filesystem::path store, const Resources& resources, std::size_t sharers);

  /// What `chomp query` prints.
  std::string position(std::string_view rows);
  /// The engine's move.
  std::string move(std::string_view rows);
  /// The whole command that would answer a position, with its cost.
  std::string advice(std::string_view rows);
  /// A page of the atlas, which starts at the column `from`.
  std::string atlas(std::string_view from, bool with_record);
  /// The boards of the record and the store that have several winning openings.
  std::string several();
  /// The store's path, and a text that changes whenever its content does.
  std::string store();

 private:
  /// With the store as it is now.
  Workspace& current();

  std::filesystem::path store_;
  Workspace workspace_;
  Engine engine_{workspace_, Engine::kPatience};
  std::shared_ptr<const Table> small_boards_;  // So that the atlas is not empty without a store.
};

std::string error_json(std::string_view cause);

}  // namespace chomp::explorer
