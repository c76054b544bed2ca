#include "solver/sieve/gpu/gpu_backend.hpp"

#include <fmt/format.h>

#include <exception>
#include <optional>

#include "chomp/error.hpp"
#include "solver/sieve/gpu/gpu_sieve.hpp"

namespace chomp::gpu {
namespace {

class TileRun {
 public:
  TileRun(Card& card, Box box, WritableTable* table, const Settings& settings, Monitor monitor)
      : card_(card),
        table_(table),
        resources_{settings.threads, 0, std::move(monitor)},
        plan_(box, settings.segment_bits),
        sieve_(card, plan_, settings) {}

  Byproducts run() {
    if (table_ != nullptr) {
      load_solved_tiles();
      sieve_.reserve_copy();
    }
    first_ = sieve_.next_segments().first;
    done_ = first_;
    try {
      while (sieve_.next_segments().size() > 0) solve_tile();
    } catch (...) {
      save();
      throw;
    }
    save();
    if (stop_) std::rethrow_exception(stop_);
    Byproducts byproducts;
    if (first_ == 0) byproducts = {tally_, sieve_.census()};
    if (table_ == nullptr) byproducts.openings = sieve_.openings();
    return byproducts;
  }

 private:
  struct Unsaved {
    Span segments;
    Tally tally;
  };

  /// A tile that the table holds only in part is solved again.
  void load_solved_tiles() {
    const std::uint64_t solved = plan_.segment_at(table_->solved());
    for (Span next; (next = sieve_.next_segments()).end <= solved && next.size() > 0;) {
      const Monitor report = [&](const Progress& tile) {
        resources_.report("loading", static_cast<double>(next.first) + tile.done,
                          static_cast<double>(solved));
      };
      sieve_.load(read_tile(plan_, next, *table_, {resources_.threads, 0, report}));
    }
  }

  void solve_tile() {
    const Span segments = sieve_.next_segments();
    sieve_.start();
    save();
    if (stop_) std::rethrow_exception(stop_);
    report();
    const Tally tally = sieve_.finish([this] { report(); });
    tally_ += tally;
    if (table_ == nullptr) {
      done_ = segments.end;
    } else {
      sieve_.reserve_copy();  // In case the tile has needed more room.
      unsaved_ = {segments, tally};
    }
  }

  /// A monitor that throws does not stop this, since the tile would be lost.
  void save() {
    const std::optional<Unsaved> unsaved = std::exchange(unsaved_, {});
    if (!unsaved) return;
    const Span segments = unsaved->segments;
    const Monitor report_later = [&](const Progress& tile) {
      done_ = segments.first + static_cast<std::uint64_t>(tile.done);
      try {
        if (stop_) return;
        report();
        sieve_.keep_busy();
      } catch (...) {
        stop_ = std::current_exception();
      }
    };
    if (append_tile(plan_, segments, sieve_.newest(), *table_,
                    {resources_.threads, 0, report_later}) != unsaved->tally) {
      throw LimitError(card_.name() + " failed: the lists that it sent are not those it counted");
    }
    table_->commit();
    done_ = segments.end;
  }

  /// The time goes by segments, more than by positions.
  void report() const {
    if (!resources_.monitor) return;
    const auto since_first = [this](std::uint64_t segment) {
      return static_cast<double>(plan_.first_rank(segment) - plan_.first_rank(first_));
    };
    resources_.monitor(
        {"solving", since_first(done_), since_first(plan_.segments()),
         static_cast<double>(done_ - first_) / static_cast<double>(plan_.segments() - first_)});
  }

  Card& card_;
  WritableTable* table_;
  Resources resources_;
  Plan plan_;
  GpuSieve sieve_;
  std::uint64_t first_ = 0;  // The first segment that this run solves.
  std::uint64_t done_ = 0;   // The first that it has not finished with.
  Tally tally_;
  std::optional<Unsaved> unsaved_;
  std::exception_ptr stop_;  // What the monitor threw while a tile was saved.
};

}  // namespace

Byproducts solve(Card& card, Box box, WritableTable* table, const Settings& settings,
                 const Monitor& monitor) {
  if (table != nullptr && box_size(box) && table->solved() >= box_size(box)) return {};
  return TileRun(card, box, table, settings, monitor).run();
}

Box GpuBackend::box_of(const Shape& shape) const {
  if (is_within_limits(shape)) return shape.bounds();
  throw LimitError(
      fmt::format("{} takes only boxes, of at most {} rows and {} columns: solve {} on the CPU",
                  card_->name(), kMaxRows, kMaxCols, to_string(shape)));
}

Estimate GpuBackend::cost(const Shape& shape, Rank solved, bool saves) const {
  Estimate cost = estimate(box_of(shape), solved, budget_, saves);
  cost.gpu = card_->name();
  return cost;
}

Estimate GpuBackend::cost(const Shape& shape, Rank solved) const {
  return cost(shape, solved, true);
}

Estimate GpuBackend::survey_cost(const Shape& shape) const {
  return cost(shape, 0, false);
}

Byproducts GpuBackend::extend(WritableTable& table, const Shape& shape, const Monitor& monitor) {
  const Box box = box_of(shape);
  return solve(*card_, box, &table, choose_settings(box, budget_, true), monitor);
}

Byproducts GpuBackend::survey(WritableTable& /*table*/, const Shape& shape,
                              const Monitor& monitor) {
  const Box box = box_of(shape);
  return solve(*card_, box, nullptr, choose_settings(box, budget_, false), monitor);
}

}  // namespace chomp::gpu
