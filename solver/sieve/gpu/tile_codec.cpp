#include "solver/sieve/gpu/tile_codec.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

#include "solver/machine/threads.hpp"

namespace chomp::gpu {
namespace {

/// The segments that a thread takes at a time. Their ranks must fit an Offset.
constexpr Rank kPieceSegments = 4096;

/// Adds `shift` to each offset of the list.
void decode_list(const Word* high, int high_words, Offset shift, std::vector<Offset>& out) {
  const auto* const low = reinterpret_cast<const std::uint8_t*>(high + high_words);
  for (int x = 0, i = 0; x < high_words; ++x) {
    for (Word word = high[x]; word != 0; word &= word - 1, ++i) {
      out.push_back(shift + ((32 * x + std::countr_zero(word) - i) << 8 | low[i]));
    }
  }
}

/// Takes `origin` from each of the ranks. Returns the entry, counted from the start of `out`.
Entry encode_list(std::span<const Rank> ranks, Rank origin, std::vector<Word>& out) {
  if (ranks.empty()) return 0;
  const auto count = static_cast<int>(ranks.size());
  const int high_words = high_words_for(count, static_cast<int>(ranks.back() - origin));
  const std::size_t first = out.size();
  out.resize(first + high_words + low_words_for(count));
  auto* const low = reinterpret_cast<std::uint8_t*>(&out[first + high_words]);
  for (int i = 0; i < count; ++i) {
    const Rank bit = i + ((ranks[i] - origin) >> 8U);
    out[first + bit / 32] |= 1U << bit % 32;
    low[i] = static_cast<std::uint8_t>(ranks[i] - origin);
  }
  return make_entry(first, high_words);
}

}  // namespace

Tally append_tile(const Plan& plan, Span segments, const Word* words, WritableTable& table,
                  const Resources& resources) {
  std::mutex mutex;                    // Guards the table, and the three below.
  std::map<Rank, EncodedBlock> early;  // Those that wait for the blocks before them.
  Rank next = plan.first_rank(segments.first);
  Tally tally;
  parallel_spans(segments, kPieceSegments, resources, "saving", [&](Span piece) {
    const Span ranks{plan.first_rank(piece.first), plan.first_rank(piece.end)};
    std::vector<Offset> offsets;
    plan.for_each_segment(piece, [&](std::uint64_t number, Span segment) {
      Entry entry = 0;
      std::memcpy(&entry, &words[index_words({segments.first, number})], sizeof entry);
      decode_list(&words[first_word_of(entry)], high_words_of(entry),
                  static_cast<Offset>(segment.first - ranks.first), offsets);
    });
    std::vector<EncodedBlock> blocks = encode_blocks(ranks, ranks.first, offsets);

    const std::scoped_lock lock(mutex);
    for (EncodedBlock& block : blocks) early.emplace(block.span.first, std::move(block));
    while (const auto due = early.extract(next)) {
      table.append(due.mapped());
      tally += due.mapped().tally;
      next = due.mapped().span.end;
    }
  });
  return tally;
}

Tile read_tile(const Plan& plan, Span segments, const Table& table, const Resources& resources) {
  std::mutex mutex;  // Guards the tile.
  Tile tile{segments, std::vector<Word>(index_words(segments))};
  parallel_spans(segments, kPieceSegments, resources, "loading", [&](Span piece) {
    std::vector<Rank> ranks;
    table.for_each_p({plan.first_rank(piece.first), plan.first_rank(piece.end)},
                     [&](Rank rank) { ranks.push_back(rank); });
    std::vector<Word> lists;
    std::vector<Entry> entries;
    auto next = ranks.cbegin();
    plan.for_each_segment(piece, [&](std::uint64_t /*number*/, Span segment) {
      const auto first = std::exchange(next, std::lower_bound(next, ranks.cend(), segment.end));
      entries.push_back(encode_list({first, next}, segment.first, lists));
    });

    const std::scoped_lock lock(mutex);
    for (Entry& entry : entries) entry += entry == 0 ? 0 : make_entry(tile.words.size(), 0);
    std::memcpy(&tile.words[index_words({segments.first, piece.first})], entries.data(),
                entries.size() * sizeof(Entry));
    tile.words.insert(tile.words.end(), lists.begin(), lists.end());
  });
  return tile;
}

}  // namespace chomp::gpu
