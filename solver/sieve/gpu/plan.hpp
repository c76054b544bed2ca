// Cutting a box into the segments of launch.hpp, and the tables by which the kernels find them.
//
// The segments form a tree. Below a prefix with k free rows, those of up to widest(k) make its own
// segment. Each greater length of the next row makes a longer prefix. With segments of at most 4
// positions, 2x3 has these:
//
//     number   0          1           2              widest(2) is 1, and widest(1) is 3.
//     prefix   none       2           3
//     ranks    00 10 11   20 21 22    30 31 32 33
#pragma once

#include <functional>
#include <vector>

#include "solver/core/ranks.hpp"
#include "solver/sieve/gpu/launch.hpp"

namespace chomp::gpu {

/// The tables of struct Moves.
struct MoveTables {
  std::vector<std::uint32_t> parents_start;
  std::vector<std::uint16_t> parents;
  std::vector<std::uint8_t> heights;

  /// For the positions of `box`, which are at most 2^16.
  explicit MoveTables(Box box);
};

/// The sizes of a Plan, found without making it.
struct PlanSize {
  double segments = 0;
  double children = 0;  ///< Of all segments together: one for each cell of a prefix.
  double bytes = 0;     ///< Of its tables and the MoveTables.

  PlanSize(Box box, int segment_bits);
};

/// Immutable, so any thread may use it.
class Plan {
 public:
  /// Segments have at most 2^segment_bits positions, from 2^1 to 2^16.
  Plan(Box box, int segment_bits);

  /// Its numbers are filled in, and its pointers are null.
  [[nodiscard]] const Sieve& sieve() const { return sieve_; }
  [[nodiscard]] const std::vector<Rank>& rank_steps() const { return rank_steps_; }
  [[nodiscard]] const std::vector<Address>& address_steps() const { return address_steps_; }
  /// How many segments below a prefix add `area` to it, with k rows no longer than `cap`.
  [[nodiscard]] const std::vector<std::uint32_t>& level_counts() const { return level_counts_; }

  [[nodiscard]] std::uint64_t segments() const { return below(sieve_.rows, sieve_.cols); }
  /// The number of the segment that holds `rank`; segments() if it is past the box.
  [[nodiscard]] std::uint64_t segment_at(Rank rank) const;
  /// For number <= segments().
  [[nodiscard]] Rank first_rank(std::uint64_t number) const;
  /// For each area of a prefix, how many segments before that one have it.
  [[nodiscard]] std::vector<std::uint32_t> levels_before(std::uint64_t number) const;
  /// Calls visit(number, ranks) for each of those segments, in order.
  void for_each_segment(Span numbers, const std::function<void(std::uint64_t, Span)>& visit) const;

 private:
  /// The number of segments from a prefix on, if its k free rows are no longer than `cap`.
  [[nodiscard]] std::uint64_t below(int k, int cap) const { return below_[sieve_.step(k, cap)]; }
  /// For number < segments().
  [[nodiscard]] std::vector<int> prefix_of(std::uint64_t number) const;

  Ranker ranker_;
  Sieve sieve_;
  std::vector<std::uint64_t> below_;
  std::vector<Rank> rank_steps_;
  std::vector<Address> address_steps_;
  std::vector<std::uint32_t> level_counts_;
};

}  // namespace chomp::gpu
