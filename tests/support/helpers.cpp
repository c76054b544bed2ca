#include "tests/support/helpers.hpp"

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "solver/sieve/cpu/cpu_backend.hpp"
#include "storage/store_writer.hpp"

namespace chomp::test {

std::vector<int> Random::rows(Box box) {
  std::vector<int> lengths(box.rows);
  for (int& length : lengths) length = between(0, box.cols);
  std::sort(lengths.rbegin(), lengths.rend());
  lengths[0] = std::max(lengths[0], 1);
  return lengths;
}

Shape Random::shape(double most_positions) {
  Shape shape(1, 1);
  for (int tries = 0, boards = between(2, 7); boards > 0 && tries < 200; ++tries) {
    const Box board{between(1, 1 << between(1, 7)), between(1, 1 << between(1, 7))};
    const Shape larger = shape.united(board);
    if (larger == shape || larger.approximate_size() > most_positions) continue;
    shape = larger;
    --boards;
  }
  return shape;
}

std::vector<Offset> Random::offsets(Rank end, Rank most_gap) {
  std::vector<Offset> offsets;
  for (Rank at = bits() % most_gap; at < end;) {
    offsets.push_back(static_cast<Offset>(at));
    const Rank gap = bits() % most_gap;
    at += 1 + (gap >> between(0, 8));
  }
  return offsets;
}

std::vector<int> Random::bands() {
  std::vector<int> heights(between(0, 3));
  for (int& height : heights) height = between(1, 4);
  return heights;
}

TempDir::TempDir() {
  std::string name = std::filesystem::temp_directory_path() / "chomp-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

const reference::Textbook& textbook(const Shape& shape) {
  static std::map<Shape, reference::Textbook> solved;
  return solved.try_emplace(shape, shape.lengths(), 2).first->second;
}

void for_each_position(const Shape& shape, const std::function<void(const Position&)>& visit) {
  const reference::Numbering numbering(shape.lengths());
  for (std::uint64_t number = 1; number < numbering.count(); ++number) {
    visit(Position(numbering.position(number)));
  }
}

Tuning tuning_with(Rank segment_size, int threads) {
  return {.threads = threads,
          .segment_size = segment_size,
          .window = 1024,
          .list_bytes = 1U << 28U,
          .unsaved_bytes = 1U << 26U,
          .shadow_bytes = 1U << 28U,
          .shadow_positions = 1U << 30U};
}

Tuning starved(Rank segment_size) {
  Tuning tuning = tuning_with(segment_size);
  tuning.window = 4;
  tuning.unsaved_bytes = 1;
  tuning.list_bytes = 4000;
  tuning.batch_bytes = 2000;
  tuning.batch_ranks = 3 * segment_size;
  tuning.shadow_positions = 0;
  return tuning;
}

gpu::Settings gpu_settings(int segment_bits, int tile_bits) {
  return {.threads = 2,
          .segment_bits = segment_bits,
          .tile_bits = tile_bits,
          .most_warps = 3,
          .list_words = std::size_t{1} << (tile_bits + std::max(2, segment_bits - 5)),
          .card_bytes = 1U << 30U,
          .host_bytes = 1U << 30U};
}

Tally expected_tally(const Shape& shape) {
  const Shape stored = View::as_stored(shape);
  const bool square = stored.is_box() && stored.rows() == stored.cols();
  const reference::Textbook& book = textbook(stored);
  Tally tally;
  for (const Rank rank : book.p_positions()) {
    ++tally.count;
    if (!square || book.numbering().position(rank)[0] < stored.cols())
      tally.digest += hash_rank(rank);
  }
  return tally;
}

void sieve_into(const std::filesystem::path& path, Box box, const Tuning& tuning, Layout layout,
                const storage::Upkeep& upkeep) {
  storage::Store store(path);
  storage::StoreWriter writer(store, layout, upkeep);
  extend(*writer.begin(box), box.cols, tuning);
}

PList list_of(Span span, const std::vector<Offset>& offsets) {
  PList list(span);
  for (const auto& block : encode_blocks(span, span.first, offsets))
    list.add(block.span.first, block.bytes);
  return list;
}

std::string golomb_block(Rank ranks, const std::vector<Offset>& offsets, unsigned order) {
  using Stream = std::vector<bool>;
  const auto put = [](Stream& stream, std::uint64_t value, unsigned bits) {
    for (unsigned bit = 0; bit < bits; ++bit) stream.push_back((value >> bit) % 2 == 1);
  };
  Stream unary;
  Stream binary;
  for (Rank next = 0; const Offset offset : offsets) {
    const Rank code = offset - std::exchange(next, offset + Rank{1}) + (Rank{1} << order);
    const unsigned width = std::bit_width(code) - 1;
    put(unary, Rank{1} << (width - order), width - order + 1);
    put(binary, code, width);
  }
  Stream header;
  put(header, 1 | order << 8U | offsets.size() << 16U | ranks << 32U, 64);
  put(header, (unary.size() + 7) / 8, 16);
  std::string bytes;
  for (const Stream& stream : {header, unary, binary}) {
    for (std::size_t bit = 0; bit < stream.size(); ++bit) {
      if (bit % 8 == 0) bytes += '\0';
      bytes.back() = static_cast<char>(bytes.back() | (stream[bit] ? 1 << bit % 8 : 0));
    }
  }
  return bytes;
}

void forge(const std::filesystem::path& path, const Shape& shape, const std::vector<Rank>& ranks,
           const std::optional<std::vector<Rank>>& recorded) {
  storage::Store store(path);
  storage::StoreWriter writer(store);
  const auto table = writer.begin(shape);
  const std::vector<Offset> offsets(ranks.begin(), ranks.end());
  for (const auto& block :
       encode_blocks({0, View::sieved_part(shape).size().value()}, 0, offsets)) {
    table->append(block);
  }
  table->commit();
  Tally tally;
  for (const Rank rank : recorded.value_or(ranks)) tally.add(rank);
  writer.complete(shape, tally);
}

std::map<std::filesystem::path, std::string> snapshot(const std::filesystem::path& directory) {
  std::map<std::filesystem::path, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(directory)) {
    if (!entry.is_regular_file()) continue;
    std::ifstream file(entry.path());
    files[entry.path()].assign(std::istreambuf_iterator<char>(file), {});
  }
  return files;
}

std::vector<Rank> p_ranks(const Table& table) {
  std::vector<Rank> ranks;
  table.for_each_p({0, table.solved()}, [&](Rank rank) { ranks.push_back(rank); });
  return ranks;
}

void for_each_simd_target(const std::function<void()>& test) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace chomp::test
