#include "tests/support/emulated_card.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "chomp/error.hpp"
#include "solver/sieve/gpu/kernel.hpp"
#include "tests/support/emulated_warp.hpp"

namespace chomp::test {

void EmulatedCard::count_call() {
  if (calls_until_failure == 0) throw LimitError(name() + " failed: unspecified launch failure");
  if (calls_until_failure > 0) --calls_until_failure;
}

void EmulatedCard::run_all() {
  count_call();
  for (; !waiting_.empty(); waiting_.pop_back()) waiting_.back()();
}

std::optional<gpu::Card::Memory> EmulatedCard::allocate(std::size_t bytes, Place place) {
  run_all();
  const auto at = static_cast<int>(place);
  if (place == Place::Card && used_[at] + bytes > room) return std::nullopt;
  peak_[at] = std::max(peak_[at], used_[at] += bytes);
  // A kernel that has not run yet would now read freed memory, so it is dropped.
  return Memory{std::memset(std::malloc(bytes), 0xa5, bytes), [this, at, bytes](void* memory) {
                  waiting_.clear();
                  used_[at] -= bytes;
                  std::free(memory);
                }};
}

void EmulatedCard::copy(void* to, const void* from, std::size_t bytes) {
  run_all();
  copy_aside(to, from, bytes);
}

void EmulatedCard::copy_aside(void* to, const void* from, std::size_t bytes) {
  count_call();
  if (!waiting_.empty()) ++copies_beside_kernels;
  std::memcpy(to, from, bytes);
  if (after_copy) after_copy(to, bytes);
}

void EmulatedCard::clear(void* to, std::size_t bytes) {
  run_all();
  std::memset(to, 0, bytes);
}

template <typename Launch>
void EmulatedCard::enqueue(const Launch& launch, int warps) {
  count_call();
  waiting_.insert(waiting_.begin(), [launch, warps] {
    EmulatedWarp::launch(warps, gpu::shared_words(launch.sieve.segment_bits),
                         [&](EmulatedWarp& warp) { gpu::run_kernel(warp, launch); });
  });
  most_waiting = std::max(most_waiting, waiting_.size());
}

void EmulatedCard::start(const gpu::Level& level, int warps) {
  enqueue(level, std::min(warps, static_cast<int>(level.count)));
}

void EmulatedCard::start(const gpu::Probe& probe, int warps) {
  enqueue(probe, warps);
}

bool EmulatedCard::has_finished() {
  count_call();
  if (waiting_.empty()) return true;
  waiting_.back()();
  waiting_.pop_back();
  return false;
}

}  // namespace chomp::test
