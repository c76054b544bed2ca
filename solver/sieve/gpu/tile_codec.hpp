// Turning the tiles of launch.hpp into a table's blocks, and back. The host's threads do both.
#pragma once

#include <vector>

#include "chomp/monitor.hpp"
#include "solver/sieve/gpu/plan.hpp"
#include "solver/table/table.hpp"

namespace chomp::gpu {

/// A tile in ordinary memory.
struct Tile {
  Span segments;
  std::vector<Word> words;
};

constexpr std::uint64_t index_words(Span segments) {
  return (segments.end - segments.first) * sizeof(Entry) / sizeof(Word);
}

/// Appends the tile's blocks, and returns their tally. It commits nothing.
Tally append_tile(const Plan& plan, Span segments, const Word* words, WritableTable& table,
                  const Resources& resources);

/// Reads solved segments.
Tile read_tile(const Plan& plan, Span segments, const Table& table, const Resources& resources);

}  // namespace chomp::gpu
