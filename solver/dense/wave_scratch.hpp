// The space in which one thread's waves work. See wave_plan.hpp.
#pragma once

#include <cstdint>
#include <memory>

#include "solver/dense/bitmap.hpp"
#include "solver/dense/wave_plan.hpp"

namespace chomp {

/// An array that only grows. Its content is unspecified, and untouched pages cost no memory.
template <typename T>
class Scratch {
 public:
  T* at_least(std::size_t count) {
    if (count > capacity_) {
      items_ = Bitmap(8 * sizeof(T) * count);
      capacity_ = count;
    }
    return reinterpret_cast<T*>(items_.data());
  }

 private:
  Bitmap items_;
  std::size_t capacity_ = 0;
};

struct WaveScratch {
  /// A P-position on its way to a seed.
  struct Carried {
    std::uint16_t seed;
    Suffix suffix;
  };

  Scratch<std::uint8_t> slots;
  Scratch<WavePlan::Turn> queue;
  Scratch<WavePlan::Turn> specials;
  Scratch<WavePlan::Find> found;
  Scratch<Carried> carried;
  Scratch<std::uint32_t> counts;
};

}  // namespace chomp
