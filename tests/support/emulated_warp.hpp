// The class Warp of the GPU's kernels, on a CPU. Each lane is a fiber, which runs until it has to
// meet the other lanes.
//
// It is stricter than a card. It throws std::logic_error if the lanes meet for different things, or
// if one lane reads or overwrites what another has touched since their last sync(). Several warps
// take turns, so a segment that reads another of its own launch gets garbage.
#pragma once

#include <array>
#include <bit>
#include <boost/context/fiber.hpp>
#include <cstring>
#include <functional>
#include <utility>

#include "solver/sieve/gpu/launch.hpp"

namespace chomp::test {

class EmulatedWarp {
 public:
  using Word = gpu::Word;

  /// Runs `kernel` on every lane of that many warps, each with a bitmap of `shared_words`.
  static void launch(int warps, int shared_words, const std::function<void(EmulatedWarp&)>& kernel);

  [[nodiscard]] int lane() const { return lane_; }
  [[nodiscard]] int number() const;
  [[nodiscard]] int count() const;
  [[nodiscard]] Word* bitmap() const;

  template <typename T>
  T shuffle(T value, int lane) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);  // NOLINT(bugprone-sizeof-expression)
    bits = meet(Meeting::Shuffle, bits).at(lane);
    std::memcpy(&value, &bits, sizeof value);  // NOLINT(bugprone-sizeof-expression)
    return value;
  }
  Word ballot(bool vote);
  int sum_through_lane(int value);
  void sync() { meet(Meeting::Sync, 0); }

  template <typename T>
  T load(const T* from) {
    touch(from, Access::Load);
    return *from;
  }
  template <typename T>
  void store(T* to, T value) {
    touch(to, Access::Store);
    *to = value;
  }
  void set_bits(Word* word, Word bits) {
    touch(word, Access::SetBits);
    *word |= bits;
  }
  template <typename T>
  static T add(T* counter, T amount) {
    return std::exchange(*counter, *counter + amount);
  }

  static int ones(Word word) { return std::popcount(word); }
  static int lowest_one(Word word) { return std::countr_zero(word); }
  static void prefetch(const Word* /*pointer*/) {}

 private:
  enum class Meeting { Shuffle, Ballot, Sum, Sync, End };
  enum class Access { Load, Store, SetBits };
  using Values = std::array<std::uint64_t, gpu::kLanes>;
  struct Lanes;

  EmulatedWarp(Lanes& lanes, int lane, boost::context::fiber scheduler)
      : lanes_(lanes), lane_(lane), scheduler_(std::move(scheduler)) {}

  /// Returns every lane's value.
  const Values& meet(Meeting meeting, std::uint64_t value);
  void touch(const void* address, Access access);

  Lanes& lanes_;
  int lane_;
  boost::context::fiber scheduler_;
};

}  // namespace chomp::test
