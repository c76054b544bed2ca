#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <vector>

#include "chomp/monitor.hpp"
#include "solver/reference/textbook.hpp"
#include "solver/sieve/gpu/settings.hpp"
#include "solver/sieve/tuning.hpp"
#include "solver/table/table.hpp"
#include "storage/shard_writer.hpp"

namespace chomp::test {

/// For the functions that take resources with nothing left open.
inline const Resources kResources{2, std::uint64_t{1} << 30U};

/// A seeded source of test data.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  int between(int min, int max) { return min + static_cast<int>(bits() % (max - min + 1)); }
  /// Row lengths within `box`, padded with zeros. The first is not zero.
  std::vector<int> rows(Box box);
  /// Anything from a box to a long hook, with at most that many positions.
  Shape shape(double most_positions);
  /// Rising numbers below `end`, in clusters, with gaps of at most `most_gap`.
  std::vector<Offset> offsets(Rank end, Rank most_gap);
  /// For Tuning::bands. One time in four there are none.
  std::vector<int> bands();

 private:
  std::mt19937_64 engine_;
};

/// A new directory, removed with this object.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// The reference solution of `shape`, solved once for all tests.
const reference::Textbook& textbook(const Shape& shape);

/// Calls `visit` for every position of `shape` but the empty board.
void for_each_position(const Shape& shape, const std::function<void(const Position&)>& visit);

/// Ample memory, and every shadow kept.
Tuning tuning_with(Rank segment_size, int threads = 2);

/// Commits after every few segments, and reads most children back from the table.
Tuning starved(Rank segment_size);

/// Ample memory.
gpu::Settings gpu_settings(int segment_bits, int tile_bits);

/// The count and digest of `shape` as docs/store.md defines them, from the reference solver.
Tally expected_tally(const Shape& shape);

/// Extends the store's table to `box`, and lists the box as begun only.
void sieve_into(const std::filesystem::path& path, Box box, const Tuning& tuning,
                Layout layout = {}, const storage::Upkeep& upkeep = {});

/// The list of `span`, with the P-positions span.first + offset.
PList list_of(Span span, const std::vector<Offset>& offsets);

/// A block in the Golomb code of formats 1 and 2, written bit by bit as docs/store.md describes it.
std::string golomb_block(Rank ranks, const std::vector<Offset>& offsets, unsigned order);

/// Makes a store of `shape` that lists `ranks` as P, with valid checksums. It records their tally,
/// or else that of `recorded`.
void forge(const std::filesystem::path& path, const Shape& shape, const std::vector<Rank>& ranks,
           const std::optional<std::vector<Rank>>& recorded = std::nullopt);

/// The content of each file below `directory`.
std::map<std::filesystem::path, std::string> snapshot(const std::filesystem::path& directory);

/// The ranks of all P-positions in `table`.
std::vector<Rank> p_ranks(const Table& table);

/// Runs `test` once for each instruction set that this processor has, the fallback too.
void for_each_simd_target(const std::function<void()>& test);

}  // namespace chomp::test
