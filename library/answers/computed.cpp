#include "library/answers/computed.hpp"

#include <algorithm>
#include <cmath>

#include "chomp/error.hpp"
#include "library/answers/devices.hpp"
#include "solver/cost/cost_model.hpp"

namespace chomp {
namespace {

constexpr double kInstantPositions = 0x1p27;
/// No shape that is solved ahead of need is larger, except a quick box.
constexpr double kMostPositionsAhead = 1e9;
/// Setting a solve up takes about as long as sieving this many positions.
constexpr double kSetUpWork = 4e6;
/// The credit for each unit of work that was needed, and so also the growth from solve to solve.
constexpr double kCreditRate = 4;
/// Each query searches them all.
constexpr std::size_t kMostTables = 16;

bool is_quick_box(Box box) {
  const Shape part = View::sieved_part(box);
  return part.approximate_size() <= 2e10 && cost::p_positions(part) <= 2.6e7;
}

/// Lengthens those rows that have grown since `earlier`, by their part right of the diagonal's end.
Shape stretch_rows(const Shape& shape, const Shape& earlier, double factor) {
  const int side = shape.diagonal();
  Shape stretched = shape;
  for (int row = 1; row <= side; ++row) {
    if (shape.length(row) == earlier.length(row)) continue;
    const double length = side + std::ceil(factor * (shape.length(row) - side));
    stretched = stretched.united({row, static_cast<int>(std::min<double>(kMaxSide, length))});
  }
  return stretched;
}

Shape stretch(const Shape& shape, const Shape& earlier, double factor) {
  return stretch_rows(shape, earlier, factor)
      .united(stretch_rows(shape.transposed(), earlier.transposed(), factor).transposed());
}

}  // namespace

bool is_instant(const Shape& shape) {
  return shape.approximate_size() <= kInstantPositions;
}

bool is_quick(const Position& position) {
  return is_quick_box(position.bounds()) || is_instant(position);
}

Tables Computed::tables() const {
  Tables tables;
  for (const Entry& entry : entries_) tables.push_back(entry.table);
  return tables;
}

std::shared_ptr<MemoryTable> Computed::begun_for(const Shape& shape) const {
  const Shape frame = View::sieved_part(shape).frame();
  for (const Entry& entry : entries_) {
    if (entry.table->frame() == frame) return entry.table;
  }
  return nullptr;
}

double Computed::work_for(const Shape& shape) const {
  const auto begun = begun_for(shape);
  return kSetUpWork + View::sieved_part(shape).approximate_size() -
         (begun ? static_cast<double>(begun->solved()) : 0);
}

Shape Computed::least_cover(const Position& position) const {
  const Shape box(position.bounds());
  return work_for(box) <= work_for(position) ? box : position;
}

Shape Computed::most_for(const Shape& needed, double budget) const {
  const auto work_if_allowed = [&](const Shape& shape) {
    const bool allowed = shape.is_box() ? is_quick_box(shape.bounds())
                                        : shape.approximate_size() <= kMostPositionsAhead;
    return allowed ? work_for(shape) : HUGE_VAL;
  };
  Shape chosen = needed;
  Shape earlier(0, 0);
  for (const Entry& entry : entries_) {
    const Shape turned = entry.shape.transposed();
    const bool turns =
        chosen.united(turned).approximate_size() < chosen.united(entry.shape).approximate_size();
    const Shape& way = turns ? turned : entry.shape;
    const Shape both = chosen.united(way);
    // A box can be widened without starting again. That pays if starting again is dear, and if the
    // box is not much larger.
    const Shape box(both.bounds());
    const double size = both.approximate_size();
    const bool near_box = size > kSetUpWork && box.approximate_size() <= kCreditRate * size;
    // Joining takes only a part of the budget, or none would ever be left for growing.
    for (const Shape& joined : {near_box ? box : both, both}) {
      if (work_if_allowed(joined) > work_for(needed) + budget / kCreditRate) continue;
      chosen = joined;
      earlier = earlier.united(way);
      break;
    }
  }
  if (earlier.rows() == 0) return chosen;
  const double ample = std::min(budget, kCreditRate * (kSetUpWork + chosen.approximate_size()));
  for (const double factor : {4.0, 2.0, 1.5, 1.2, 1.1}) {
    Shape longer = stretch(chosen, earlier, factor);
    if (work_if_allowed(longer) <= ample) return longer;
  }
  return chosen;
}

void Computed::cover(const Position& position, double memory, const Sieve& sieve) {
  const Shape needed = least_cover(position);
  const double work = work_for(needed);
  const double earned = kCreditRate * work;
  const Shape chosen = most_for(needed, work + credit_ + earned);
  credit_ += earned + work - work_for(chosen);
  try {
    solve(chosen, memory, sieve);
  } catch (const NoThread&) {
    throw;
  } catch (const LimitError&) {
    entries_.clear();
    replace_with(least_cover(position), memory, sieve);
  }
}

void Computed::replace_with(const Shape& shape, double memory, const Sieve& sieve) {
  lookup_ = {};
  entries_.clear();
  solve(shape, memory, sieve);
}

void Computed::solve(const Shape& shape, double memory, const Sieve& sieve) {
  const Shape part = View::sieved_part(shape);
  std::shared_ptr<MemoryTable> table = begun_for(shape);
  if (!table) table = std::make_shared<MemoryTable>(part);
  for (const Entry& entry : entries_) {
    if (entry.table != table) memory -= bytes_in_memory(View::sieved_part(entry.shape));
  }
  sieve(*table, part, memory);

  const Shape transposed = shape.transposed();
  std::erase_if(entries_, [&](const Entry& entry) {
    return entry.table == table || shape.contains(entry.shape) || transposed.contains(entry.shape);
  });
  entries_.push_front({View::as_stored(shape), table});
  if (entries_.size() > kMostTables) entries_.pop_back();
  lookup_ = Lookup(tables(), cache_bytes_);
}

}  // namespace chomp
