// Finding single positions in a set of tables.
#pragma once

#include <optional>
#include <vector>

#include "solver/view/view.hpp"

namespace chomp {

/// For one thread. Its members are those of View::Reader, for the first table that has an answer.
class Lookup {
 public:
  Lookup() = default;
  /// The tables share `cache_bytes` of decoded blocks.
  Lookup(const Tables& tables, std::size_t cache_bytes);

  Outcome outcome(const Position& position);
  std::optional<std::vector<Bite>> winning_moves(const Position& position);

 private:
  std::vector<View::Reader> readers_;
};

}  // namespace chomp
