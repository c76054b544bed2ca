// The sieve on a card: its tables, its tiles and the launches. Whoever owns it only has to say
// which tile comes next.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <vector>

#include "solver/sieve/gpu/card.hpp"
#include "solver/sieve/gpu/settings.hpp"
#include "solver/sieve/gpu/tile_codec.hpp"
#include "solver/table/byproducts.hpp"

namespace chomp::gpu {

/// It takes the tiles in order, each either by load(), or by start() and then finish(). Its members
/// throw LimitError if the card fails or the memory runs out.
class GpuSieve {
 public:
  GpuSieve(Card& card, const Plan& plan, const Settings& settings);

  /// The segments of the next tile. There are none after the last.
  [[nodiscard]] Span next_segments() const;
  void load(const Tile& tile);
  /// Starts the first kernels for the next tile.
  void start();
  /// Starts more of them, if the card has none left.
  void keep_busy();
  /// Waits for all of them, and calls `waiting` meanwhile. Returns the tile's tally.
  Tally finish(const std::function<void()>& waiting);
  /// Takes the memory for newest(). That cannot be done while kernels run.
  void reserve_copy();
  /// A copy of the last finished tile, which lasts until the next. The kernels run on meanwhile.
  const Word* newest();

  /// Of the tiles that were solved here, not loaded.
  [[nodiscard]] const Census& census() const { return census_; }
  /// For when all tiles are there.
  Openings openings();

 private:
  struct Buffer {
    Card::Memory memory;
    std::size_t bytes = 0;

    template <typename T>
    [[nodiscard]] T* as() const {
      return static_cast<T*>(memory.get());
    }
  };

  [[nodiscard]] Span segments_of(std::size_t tile) const;
  /// Moves old tiles to the host until `bytes` more fit the limit. Returns whether they do.
  bool make_room(std::size_t bytes, std::size_t limit);
  std::optional<Buffer> try_on_card(std::size_t bytes);
  Buffer on_card(std::size_t bytes);
  Buffer pinned(std::size_t bytes);
  /// The same for a tile, within the limit on those.
  Buffer on_host(std::size_t bytes);
  void launch_some();
  template <typename T>
  const T* upload(const std::vector<T>& values);
  template <typename T>
  std::vector<T> download(const Buffer& buffer) const;
  void clear(const Buffer& buffer);
  /// Copies a finished tile to where it stays.
  void keep(const Word* words, std::size_t count);
  /// Tells the kernels where a tile is.
  void publish(std::size_t tile, const Buffer& buffer);
  [[noreturn]] void run_out() const;

  Card& card_;
  const Plan& plan_;
  Settings settings_;
  Sieve sieve_;
  std::size_t card_bytes_ = 0;
  std::size_t host_bytes_ = 0;
  std::vector<Buffer> tiles_;
  std::set<std::size_t> tiles_on_card_;
  std::deque<Level> levels_;  // Those of the tile being solved that are not launched yet.
  std::vector<Buffer> tables_;
  Buffer places_;  // Sieve::tiles.
  Buffer work_;    // The tile being solved.
  Buffer copy_;    // For newest().
  Buffer found_;
  Buffer taken_;  // By level.
  Buffer totals_;
  Buffer tile_census_;
  Buffer columns_;
  Census census_;
};

}  // namespace chomp::gpu
