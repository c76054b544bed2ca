// The settings of one run of the sieve. None of them changes its result.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "chomp/cost.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/table/layout.hpp"

namespace chomp {

inline constexpr Rank kSmallestSegment = Rank{1} << 18U;

struct Tuning {
  int threads = 1;
  Rank segment_size = 0;        ///< The most positions in a segment, below 2^27.
  std::size_t window = 0;       ///< The most segments under way.
  std::size_t list_bytes = 0;   ///< For P-lists that the table holds too.
  std::size_t batch_bytes = 0;  ///< The share of that for those that are read back.
  Rank batch_ranks = 1;         ///< They are read back this many ranks at a time, fewer than 2^30.
  std::size_t unsaved_bytes = 0;  ///< For finished segments that the table has not committed.
  std::size_t shadow_bytes = 0;   ///< For all dense shadows.
  Rank shadow_positions = 0;      ///< See ShadowPolicy.
  cost::Bands bands{};            ///< See ShadowPolicy.
  double shadow_min_lists = 0;    ///< See ShadowPolicy.
  int shadow_look_back = 1;       ///< See ShadowPolicy.
  std::size_t plan_bytes = 0;     ///< For the tables that cut the shape into segments.
  Layout layout{};                ///< How the nodes of a cluster divide the work.
  int node = 0;                   ///< Which of them this is.
  /// How much finished work a crash may lose.
  std::chrono::milliseconds commit_interval{2000};
  /// If set, called on the solving thread with each segment's time in seconds.
  std::function<void(Span, double)> trace{};

  /// The resident memory that the run can reach.
  [[nodiscard]] std::uint64_t peak_bytes() const;
  [[nodiscard]] cost::Caches caches() const { return {shadow_positions, list_bytes, bands}; }
};

/// The quickest settings for `shape`, whose ranks must fit, within `memory` bytes. If that is too
/// little for any, the smallest settings, whose peak_bytes() is then above `memory`.
Tuning tune(const Shape& shape, int threads, std::uint64_t memory, Layout layout = {});

/// The cost of extending a table from `solved` to all of `shape` with those settings. With several
/// shards it is the cost to the node of each.
Estimate estimate_tuned(const Shape& shape, Rank solved, int threads, std::uint64_t memory,
                        Layout layout = {});

}  // namespace chomp
