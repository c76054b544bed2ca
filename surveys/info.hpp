// What a store holds.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "chomp/store.hpp"
#include "solver/table/block.hpp"

namespace chomp {

class Workspace;

struct ShapeInfo {
  Shape shape;                 ///< As it is stored.
  Rank positions = 0;          ///< Without the empty board.
  double solved = 0;           ///< The share of the ranks to sieve that is stored.
  std::optional<Tally> tally;  ///< If it is complete.
  Holder holder = Holder::User;
  std::optional<Shape> within;  ///< The part of another shape's table that it lies in.
  std::vector<Maker> makers;    ///< In the order of their work.
};

struct StoreInfo {
  std::filesystem::path path;
  int format = 0;
  std::string id;
  int shards = 0;
  std::uint64_t bytes = 0;
  std::vector<ShapeInfo> shapes;  ///< One for each hold. The boxes come first.
};

/// Throws StoreError if there is no store.
StoreInfo store_info(const Workspace& workspace);

}  // namespace chomp
