// A GPU, as the back end sees it. The linker picks what stands behind it: cuda_card.cpp,
// no_card.cpp in a build without CUDA, or the tests' emulator.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "solver/sieve/gpu/launch.hpp"

namespace chomp::gpu {

/// For the thread that opened it. Its members throw LimitError, which names the card and the cause.
/// The card does what it is told in that order, but a kernel runs while the caller goes on. So a
/// kernel's failure may come out of any later call.
class Card {
 public:
  /// The kernels reach both. The host's memory is much slower for them.
  enum class Place { Card, Host };
  /// The caller cannot touch what is on the card. Taking or dropping any waits for the kernels.
  using Memory = std::shared_ptr<void>;

  virtual ~Card() = default;

  /// Such as "GPU 0 (NVIDIA H200)".
  [[nodiscard]] virtual std::string name() const = 0;
  /// What may be allocated on it.
  [[nodiscard]] virtual std::size_t free_bytes() const = 0;
  /// How many warps it can run at once on segments of that size.
  [[nodiscard]] virtual int most_warps(int segment_bits) const = 0;

  /// Nothing if there is no room. Another program may have taken it since free_bytes().
  virtual std::optional<Memory> allocate(std::size_t bytes, Place place) = 0;
  /// It waits for the kernels, and returns when the copy is made. Either end may also be ordinary
  /// memory.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  /// The same while the kernels run on. They must not write `from`, and `to` is of Place::Host.
  virtual void copy_aside(void* to, const void* from, std::size_t bytes) = 0;
  virtual void clear(void* to, std::size_t bytes) = 0;

  /// Starts a kernel on at most that many warps.
  virtual void start(const Level& level, int warps) = 0;
  virtual void start(const Probe& probe, int warps) = 0;
  /// Whether all kernels have ended.
  virtual bool has_finished() = 0;
  /// Gives them a moment.
  virtual void pause() = 0;
};

/// Throws LimitError, with the cause, if there is no such card or it cannot be used.
std::shared_ptr<Card> open_card(int number);

/// Whether the back end has passed its tests on the kind of card that open_card() gives. Until it
/// has, a card is used only on request.
bool cards_are_tested();

}  // namespace chomp::gpu
