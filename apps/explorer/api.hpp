// The answers of the explorer's routes, as JSON. Bad input throws InputError or LimitError.
#pragma once

#include <string>
#include <string_view>

#include "chomp/chomp.hpp"

namespace chomp::explorer {

/// Any thread may call it. It sees what is solved while it lives.
class Api {
 public:
  /// Throws StoreError if the store cannot be read.
  explicit Api(const Solver& solver);

  /// What `chomp query` prints. With `whole`, it is known only if a game from it can be played out.
  [[nodiscard]] std::string position(std::string_view rows, bool whole) const;
  /// The engine's move.
  [[nodiscard]] std::string move(std::string_view rows) const;
  /// The whole command that would answer a position, with its cost.
  [[nodiscard]] std::string advice(std::string_view rows) const;
  /// A page of the atlas, which starts at the column `from`.
  [[nodiscard]] std::string atlas(std::string_view from, bool with_record) const;
  /// The boards of the record and the store that have several winning openings.
  [[nodiscard]] std::string several() const;
  /// The store's path, and a text that changes whenever its content does.
  [[nodiscard]] std::string store() const;

 private:
  /// From the record if `with_record`, since that is quick, and else from the store.
  [[nodiscard]] std::vector<Bite> openings(Box board, bool with_record) const;
  /// For each number of rows, the widest board that openings() knows, up to the last square.
  [[nodiscard]] std::vector<int> known_widths(bool with_record) const;
  /// The same for the boards that are proved.
  [[nodiscard]] std::vector<int> proved_widths(bool with_record) const;
  [[nodiscard]] std::vector<HeldShape> holds() const;

  std::filesystem::path program_ = std::filesystem::read_symlink("/proc/self/exe");
  Solver solver_;
  Openings small_boards_;  // So that the atlas is not empty without a store.
};

std::string error_json(std::string_view cause);

}  // namespace chomp::explorer
