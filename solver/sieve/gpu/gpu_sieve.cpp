#include "solver/sieve/gpu/gpu_sieve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "chomp/error.hpp"
#include "solver/machine/threads.hpp"

namespace chomp::gpu {

GpuSieve::GpuSieve(Card& card, const Plan& plan, const Settings& settings)
    : card_(card),
      plan_(plan),
      settings_(settings),
      sieve_(plan.sieve()),
      census_({sieve_.rows, sieve_.cols}) {
  sieve_.tile_bits = settings.tile_bits;
  sieve_.rank_steps = upload(plan.rank_steps());
  sieve_.address_steps = upload(plan.address_steps());
  sieve_.level_counts = upload(plan.level_counts());
  std::vector<std::optional<MoveTables>> moves(sieve_.rows + 1);
  parallel_spans({0, moves.size()}, 1, {settings.threads}, "preparing", [&](Span one) {
    moves[one.first].emplace(Box{static_cast<int>(one.first), sieve_.widest[one.first]});
  });
  for (Moves* next = sieve_.moves; const auto& tables : moves) {
    *next++ = {upload(tables.value().parents_start), upload(tables.value().parents),
               upload(tables.value().heights)};
  }

  const std::size_t cells = static_cast<std::size_t>(sieve_.rows) * sieve_.cols;
  settings_.most_warps = std::min(settings.most_warps, card.most_warps(sieve_.segment_bits));
  found_ = on_card(sizeof(std::uint16_t) * most_found(sieve_.segment_bits) * settings_.most_warps);
  places_ = on_card(sizeof(Word*) * (((plan.segments() - 1) >> sieve_.tile_bits) + 1));
  taken_ = on_card(sizeof(std::uint32_t) * (cells + 1));
  totals_ = on_card(sizeof(Totals));
  tile_census_ = on_card(sizeof(std::uint64_t) * cells);
  columns_ = on_card(sizeof(std::uint16_t) * cells * sieve_.rows);
  work_ = on_card(sizeof(Word) * (index_words(next_segments()) + settings.list_words));
  sieve_.tiles = places_.as<Word*>();
}

Span GpuSieve::segments_of(std::size_t tile) const {
  return {std::min(tile << sieve_.tile_bits, plan_.segments()),
          std::min((tile + 1) << sieve_.tile_bits, plan_.segments())};
}

Span GpuSieve::next_segments() const {
  return segments_of(tiles_.size());
}

void GpuSieve::load(const Tile& tile) {
  keep(tile.words.data(), tile.words.size());
}

void GpuSieve::start() {
  const Span segments = next_segments();
  publish(tiles_.size(), work_);
  for (const Buffer* counters : {&taken_, &totals_, &tile_census_}) clear(*counters);
  const std::vector<std::uint32_t> first = plan_.levels_before(segments.first);
  const std::vector<std::uint32_t> end = plan_.levels_before(segments.end);
  for (int area = 0; area < std::ssize(first); ++area) {
    const std::uint32_t count = end[area] - first[area];
    if (count == 0) continue;
    levels_.push_back({sieve_, area, first[area], count, taken_.as<std::uint32_t>() + area,
                       index_words(segments), work_.bytes / sizeof(Word),
                       found_.as<std::uint16_t>(), totals_.as<Totals>(),
                       tile_census_.as<std::uint64_t>()});
  }
  launch_some();
}

void GpuSieve::launch_some() {
  for (int i = 0; i < settings_.most_launches && !levels_.empty(); ++i, levels_.pop_front()) {
    card_.start(levels_.front(), settings_.most_warps);
  }
}

void GpuSieve::keep_busy() {
  if (!levels_.empty() && card_.has_finished()) launch_some();
}

Tally GpuSieve::finish(const std::function<void()>& waiting) {
  while (true) {
    for (; !levels_.empty() || !card_.has_finished(); keep_busy()) {
      waiting();
      card_.pause();
    }
    const Totals totals = download<Totals>(totals_).front();
    const std::size_t words = index_words(next_segments()) + totals.list_words;
    if (sizeof(Word) * words <= work_.bytes) {
      const auto counts = download<std::uint64_t>(tile_census_);
      for (int i = 0; i < std::ssize(counts); ++i) {
        census_[{i % sieve_.rows + 1, i / sieve_.rows + 1}] += counts[i];
      }
      keep(work_.as<Word>(), words);
      return totals.tally;
    }
    // Lists were dropped. So later segments are wrong, and `words` does not say what is needed.
    const std::size_t old_bytes = std::exchange(work_, {}).bytes;
    card_bytes_ -= old_bytes;
    work_ = on_card(old_bytes + old_bytes / 2 + sizeof(Word));
    start();
  }
}

void GpuSieve::reserve_copy() {
  if (copy_.bytes >= work_.bytes) return;
  copy_ = {};
  copy_ = pinned(work_.bytes);
}

const Word* GpuSieve::newest() {
  card_.copy_aside(copy_.memory.get(), tiles_.back().memory.get(), tiles_.back().bytes);
  return copy_.as<Word>();
}

Openings GpuSieve::openings() {
  clear(columns_);
  card_.start(Probe{sieve_, columns_.as<std::uint16_t>()}, settings_.most_warps);
  const auto columns = download<std::uint16_t>(columns_);
  const int rows = sieve_.rows;
  Openings found({rows, sieve_.cols});
  for (int i = 0; i < std::ssize(columns); ++i) {
    if (columns[i] == 0) continue;
    found[{i / rows % rows + 1, i / rows / rows + 1}].push_back({i % rows + 1, columns[i]});
  }
  return found;
}

void GpuSieve::keep(const Word* words, std::size_t count) {
  const std::size_t bytes = sizeof(Word) * count;
  const std::optional<Buffer> room = try_on_card(bytes);
  const Buffer& kept = tiles_.emplace_back(room ? *room : on_host(bytes));
  if (room) tiles_on_card_.insert(tiles_.size() - 1);
  card_.copy(kept.memory.get(), words, bytes);
  publish(tiles_.size() - 1, kept);
}

/// Most children of a segment lie in its own tile, or in those just before it. But every segment
/// has some in the first tiles, where a deep bite in the top row leads. So those go last.
bool GpuSieve::make_room(std::size_t bytes, std::size_t limit) {
  constexpr std::size_t kFirstTiles = 2;
  while (card_bytes_ + bytes > limit) {
    if (tiles_on_card_.empty()) return false;
    const auto oldest = tiles_on_card_.lower_bound(std::min(kFirstTiles, *tiles_on_card_.rbegin()));
    Buffer& tile = tiles_[*oldest];
    Buffer moved = on_host(tile.bytes);
    card_.copy(moved.memory.get(), tile.memory.get(), tile.bytes);
    publish(*oldest, moved);
    card_bytes_ -= tile.bytes;
    tile = std::move(moved);
    tiles_on_card_.erase(oldest);
  }
  return true;
}

std::optional<GpuSieve::Buffer> GpuSieve::try_on_card(std::size_t bytes) {
  for (std::size_t limit = settings_.card_bytes; make_room(bytes, limit);) {
    if (std::optional<Card::Memory> memory = card_.allocate(bytes, Card::Place::Card)) {
      card_bytes_ += bytes;
      return Buffer{std::move(*memory), bytes};
    }
    limit = card_bytes_ + bytes - 1;  // The card has less room than it had.
  }
  return std::nullopt;
}

GpuSieve::Buffer GpuSieve::on_card(std::size_t bytes) {
  std::optional<Buffer> buffer = try_on_card(bytes);
  if (!buffer) run_out();
  return std::move(*buffer);
}

GpuSieve::Buffer GpuSieve::pinned(std::size_t bytes) {
  std::optional<Card::Memory> memory = card_.allocate(bytes, Card::Place::Host);
  if (!memory) {
    throw LimitError(
        fmt::format("the system cannot pin {} of memory for {}: free some, or use the CPU",
                    format_bytes(static_cast<double>(bytes)), card_.name()));
  }
  return {std::move(*memory), bytes};
}

GpuSieve::Buffer GpuSieve::on_host(std::size_t bytes) {
  host_bytes_ += bytes;
  if (host_bytes_ > settings_.host_bytes) run_out();
  return pinned(bytes);
}

template <typename T>
const T* GpuSieve::upload(const std::vector<T>& values) {
  const Buffer& buffer = tables_.emplace_back(on_card(sizeof(T) * values.size()));
  card_.copy(buffer.memory.get(), values.data(), buffer.bytes);
  return buffer.as<T>();
}

template <typename T>
std::vector<T> GpuSieve::download(const Buffer& buffer) const {
  std::vector<T> values(buffer.bytes / sizeof(T));
  if (buffer.bytes > 0) card_.copy(values.data(), buffer.memory.get(), buffer.bytes);
  return values;
}

/// A box with no columns, which is what 1x1 needs, has buffers with no bytes and no address.
void GpuSieve::clear(const Buffer& buffer) {
  if (buffer.bytes > 0) card_.clear(buffer.memory.get(), buffer.bytes);
}

void GpuSieve::publish(std::size_t tile, const Buffer& buffer) {
  const Word* const words = buffer.as<Word>();
  card_.copy(places_.as<Word*>() + tile, &words, sizeof words);
}

void GpuSieve::run_out() const {
  throw LimitError(fmt::format(
      "the lists have outgrown {} on {} and {} of memory: allow more of either, or use the CPU",
      format_bytes(static_cast<double>(settings_.card_bytes)), card_.name(),
      format_bytes(static_cast<double>(settings_.host_bytes))));
}

}  // namespace chomp::gpu
