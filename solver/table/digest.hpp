// Counts and digests of P-positions. The GPU's kernel includes it, so it keeps to C++17.
#pragma once

#include <cstdint>

namespace chomp {

/// The first output of SplitMix64 seeded with `rank` (Steele, Lea and Flood, 2014).
constexpr std::uint64_t hash_rank(std::uint64_t rank) {
  std::uint64_t z = rank + 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

/// The count and digest of a set of P-positions. The digest is a sum of hashed ranks, so tallies of
/// disjoint spans add up in any order.
struct Tally {
  std::uint64_t count = 0;
  std::uint64_t digest = 0;  ///< Modulo 2^64.

  constexpr void add(std::uint64_t rank) {
    ++count;
    digest += hash_rank(rank);
  }
  Tally& operator+=(Tally other) {
    count += other.count;
    digest += other.digest;
    return *this;
  }
  bool operator==(const Tally& other) const {
    return count == other.count && digest == other.digest;
  }
};

}  // namespace chomp
