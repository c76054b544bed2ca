#include "storage/transfer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "chomp/error.hpp"
#include "chomp/units.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/machine/limits.hpp"

namespace chomp::storage {
namespace {

/// Appends rising P-positions to a table, in blocks.
class Packer {
 public:
  explicit Packer(WritableTable& table) : table_(table), first_(table.solved()) {}

  void add(Rank rank) {
    if (offsets_.size() == kMaxBlockCount || rank - first_ >= kLongestSpan) pack_to(rank);
    offsets_.push_back(static_cast<Offset>(rank - first_));
  }

  /// There is no further P-position below `end`.
  void pack_to(Rank end) {
    while (first_ < end) {
      const Span span{first_, std::min(end, first_ + kLongestSpan)};
      for (const EncodedBlock& block : encode_blocks(span, first_, offsets_)) {
        table_.append(block);
        packed_ += block.tally;
      }
      offsets_.clear();
      first_ = span.end;
    }
  }

  [[nodiscard]] Tally packed() const { return packed_; }

 private:
  static constexpr Rank kLongestSpan = Rank{1} << 31U;

  WritableTable& table_;
  Rank first_;
  std::vector<Offset> offsets_;
  Tally packed_;
};

}  // namespace

Extract::Extract(const Store& store, const Shape& shape, std::shared_ptr<const Table> table,
                 Rank end)
    : store_(&store),
      shape_(shape),
      part_(View::sieved_part(shape)),
      table_(std::move(table)),
      end_(end) {}

std::optional<Extract> Extract::find(const Store& store, const Shape& shape) {
  const Shape stored = View::as_stored(shape);
  const Shape part = View::sieved_part(stored);
  // A table that has it the right way round gives its positions in order.
  Tables upright = store.tables();
  std::erase_if(upright, [&](const auto& table) { return !table->held().contains(part); });
  for (const Tables& tables : {upright, store.tables()}) {
    if (const auto view = View::find(tables, stored)) {
      return Extract(store, stored, view->table(), part.size().value());
    }
  }
  const auto begun = store.manifest().holds_where(
      [&](const Hold& hold) { return hold.shape == stored && !store.manifest().is_guest(hold); });
  if (begun.empty()) return std::nullopt;
  const auto table = store.table(begun.front().table);
  return Extract(store, stored, table, table->solved());
}

void Extract::read(Rank first, const Resources& resources, const std::function<void(Rank)>& visit,
                   const std::function<void(Rank)>& passed) const {
  if (table_->frame() == shape_.frame()) {
    for (Rank at = first; at < end_;) {
      const Span span{at, std::min(end_, at + kScanGrain)};
      table_->for_each_p(span, visit);
      passed(at = span.end);
    }
    return;
  }

  const Ranker ranker(part_);
  const bool in_order = table_->held().contains(part_);
  const double bytes = in_order ? 0 : 2 * sizeof(Rank) * cost::p_positions(part_);
  if (bytes > static_cast<double>(resources.memory)) {
    throw LimitError(fmt::format("{} is stored transposed, and turning it takes {} of memory: {}",
                                 to_string(shape_), format_bytes(bytes),
                                 how_to_allow_more_memory()));
  }
  std::vector<Rank> unsorted;
  Rank reached = first;
  View::Stream stream(View::find({table_}, part_).value(),
                      {{ranker.first_row(part_.rows(), first), part_.cols()}});
  const View::Stream::Visit take = [&](std::span<const int> rows) {
    const Rank rank = ranker.rank(rows);
    if (rank < first) return;
    if (!in_order) return unsorted.push_back(rank);
    visit(rank);
    reached = rank + 1;
  };
  while (stream.advance(take)) passed(reached);
  std::ranges::sort(unsorted);
  std::ranges::for_each(unsorted, visit);
}

void Extract::transfer_to(StoreWriter& writer, Holder holder, const Resources& resources) const {
  using Clock = std::chrono::steady_clock;
  const Manifest& origin = store_->manifest();
  const std::optional<View> read_from = View::find({table_}, shape_);
  const Rank origin_end = read_from ? origin.end_of(origin.hold_on(*read_from, holder)) : end_;
  const std::vector<Maker> makers =
      origin.makers_of(origin.table_of(table_->frame()).value(), origin_end);
  const std::optional<View> whole = is_whole() ? store_->find(shape_) : std::nullopt;

  const auto target = writer.begin(shape_, holder, makers);
  const Span added{std::min(target->solved(), end_), end_};
  Packer packer(*target);
  Clock::time_point committed = Clock::now();
  const auto commit = [&](Rank end) {
    packer.pack_to(end);
    target->commit();
    committed = Clock::now();
  };
  const auto passed = [&](Rank end) {
    try {
      resources.report("copying", static_cast<double>(end - added.first),
                       static_cast<double>(added.size()));
    } catch (...) {
      commit(end);
      throw;
    }
    if (Clock::now() - committed > std::chrono::seconds(2)) commit(end);
  };
  if (added.size() > 0)
    read(
        added.first, resources, [&](Rank rank) { packer.add(rank); }, passed);
  commit(end_);

  const bool reads_back = tally_in(*target, added, resources) == packer.packed();
  if (reads_back && !whole) return;
  if (reads_back) {
    const Tally tally = View(target, shape_).tally(resources);
    if (!whole->is_counted() || whole->tally(resources) == tally) {
      return writer.complete(shape_, tally, holder);
    }
  }
  if (added.size() > 0) {
    writer.change([&](Manifest& next) { next.cut(*next.table_of(target->frame()), added.first); });
  }
  throw StoreError(
      fmt::format("the copy of {} differs from {}, so it is not kept: run chomp check --db {}",
                  to_string(shape_), reads_back ? "its recorded digest" : "what was written",
                  shell_word((reads_back ? *store_ : writer.store()).path())));
}

}  // namespace chomp::storage
