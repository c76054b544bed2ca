// A card that runs the real kernels on EmulatedWarp.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "solver/sieve/gpu/card.hpp"

namespace chomp::test {

/// As on a real card, a kernel has not run when start() returns, and new memory holds garbage.
class EmulatedCard final : public gpu::Card {
 public:
  /// From that call on, every call fails. Negative for never.
  long calls_until_failure = -1;
  /// The card has no more room than this, whatever free_bytes() says.
  std::size_t room = SIZE_MAX;
  std::size_t most_waiting = 0;           ///< Launches, at any one time.
  std::size_t copies_beside_kernels = 0;  ///< Those made while a launch was waiting.
  /// Called for each copy, after it is made.
  std::function<void(void* to, std::size_t bytes)> after_copy;

  [[nodiscard]] std::size_t peak_bytes(Place place) const { return peak_[static_cast<int>(place)]; }

  [[nodiscard]] std::string name() const override { return "GPU 0 (emulated)"; }
  [[nodiscard]] std::size_t free_bytes() const override { return std::size_t{16} << 30U; }
  [[nodiscard]] int most_warps(int /*segment_bits*/) const override { return 3; }
  std::optional<Memory> allocate(std::size_t bytes, Place place) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  void copy_aside(void* to, const void* from, std::size_t bytes) override;
  void clear(void* to, std::size_t bytes) override;
  void start(const gpu::Level& level, int warps) override;
  void start(const gpu::Probe& probe, int warps) override;
  bool has_finished() override;
  void pause() override {}

 private:
  void count_call();
  void run_all();
  template <typename Launch>
  void enqueue(const Launch& launch, int warps);

  std::vector<std::function<void()>> waiting_;  // The last to run comes first.
  std::array<std::size_t, 2> used_{};           // By place.
  std::array<std::size_t, 2> peak_{};
};

}  // namespace chomp::test
