// The dense sieve. Given the positions of box(k, w) that are known to be won, it lists the
// P-positions in rank order:
//
//     shadow = empty             suffixes from which a bite in the first row reaches a P-position
//     for v in 0..w:
//         widen shadow to box(k - 1, v)
//         inner = shadow | slice v of won
//         if inner is not all ones: sieve(k - 1, v, inner), and add what it lists to shadow
//
// It costs a few vector operations per row for every 256 positions, and a mask per P-position.
// Boxes of a middling size take a quicker way to the same list: see wave_plan.hpp.
#pragma once

#include <memory>
#include <span>

#include "solver/dense/bitmap.hpp"
#include "solver/dense/leaves.hpp"
#include "solver/dense/wave_scratch.hpp"

namespace chomp {

/// Holds scratch space, so each thread needs its own.
class DenseSieve {
 public:
  /// For slabs of up to `capacity` < 2^32 positions inside the ranker's shape, whose leaves these
  /// are.
  DenseSieve(const Ranker& ranker, const Leaves& leaves, std::size_t capacity);

  /// The P-positions of `slab`, counted from its start and valid until the next call. `won` is a
  /// bitmap over the slab. `shadow` is the first row's: on entry over box(rows - 1, low - 1), or
  /// unspecified if low is 0, and on return over box(rows - 1, high) if it is wanted.
  std::span<const Offset> sieve(Slab slab, const Word* won, Word* shadow,
                                bool shadow_is_wanted = true);

 private:
  const Ranker& ranker_;
  const Leaves& leaves_;
  Bitmap stack_;
  WaveScratch waves_;
  std::unique_ptr<Offset[]> found_;
};

}  // namespace chomp
