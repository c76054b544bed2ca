#include "solver/three_rows/long_rows.hpp"

#include <algorithm>

#include "solver/cost/cost_model.hpp"
#include "solver/three_rows/lower_rows.hpp"

namespace chomp::three_rows {
namespace {

Shape rest_of(const Position& position) {
  return Shape(position).lowest(position.height() - 2);
}

/// Collects the winning moves of (first, second, rest), from the periods of the parts of the rest.
class Moves {
 public:
  explicit Moves(const Position& position)
      : first_(position.length(1)), second_(position.length(2)) {}

  /// For the part that `bite` leaves. It is counted from the rest's own corner.
  void add_part(Bite bite, const ThirdRow& part) {
    if (part.first_row(second_) == first_) moves_.push_back({bite.row + 2, bite.col});
    if (bite.row == 1) add_cut(bite.col - 1, part);
  }

  std::vector<Bite> finish(const ThirdRow& whole) && {
    for (int kept = whole.length; kept < second_; ++kept) add_cut(kept, whole);
    const std::optional<int> shorter = whole.first_row(second_);
    if (shorter && *shorter < first_) moves_.push_back({1, *shorter + 1});
    std::ranges::sort(moves_);
    return std::move(moves_);
  }

 private:
  /// The bites in the two rows that cut the second to `kept`, and leave `part` below it.
  void add_cut(int kept, const ThirdRow& part) {
    const std::optional<int> first = part.first_row(kept);
    if (first == kept) moves_.push_back({1, kept + 1});
    if (first == first_) moves_.push_back({2, kept + 1});
  }

  int first_;
  int second_;
  std::vector<Bite> moves_;
};

std::vector<ThirdRow> solve_all(const Ranker& ranker, const Resources& resources) {
  if (ranker.box().rows > 1) return solve_lower_rows(ranker, resources);
  std::vector<ThirdRow> rows;
  solve(
      ranker.box().cols, [&](const ThirdRow& row) { return rows.push_back(row), true; }, resources);
  return rows;
}

std::vector<Bite> look_up(const Position& position, const Ranker& ranker,
                          const std::vector<ThirdRow>& parts) {
  const Shape rest = rest_of(position);
  Moves moves(position);
  ranker.for_each_child(rest.lengths(),
                        [&](Bite bite, Rank part) { moves.add_part(bite, parts[part]); });
  return std::move(moves).finish(parts[ranker.rank(rest.lengths())]);
}

/// It holds only one third row at a time.
std::vector<Bite> walk_third_rows(const Position& position, const Resources& resources) {
  Moves moves(position);
  ThirdRow last;
  const auto visit = [&](const ThirdRow& row) {
    if (row.length < position.length(3)) moves.add_part({1, row.length + 1}, row);
    if (row.length == position.length(3)) last = row;
    return true;
  };
  solve(position.length(3), visit, resources);
  return std::move(moves).finish(last);
}

}  // namespace

Estimate LongRows::cost_of(const Position& position) {
  const Shape rest = rest_of(position);
  return {.seconds = period_seconds(rest), .memory_bytes = period_bytes(rest)};
}

/// A batch must not solve the same ground for each position. So it takes what is kept too, and
/// longer rows than it needs, where that costs little more.
std::optional<Shape> LongRows::worth_keeping(const Shape& rest) const {
  constexpr double kMostGrowth = 4;
  constexpr double kUnnoticedSeconds = 0.01;
  const Shape both = rest.united(ranker_.shape());
  const Shape longer = both.united({1, std::min(kMaxSide, ranker_.box().cols * 3 / 2)});
  for (const Shape& shape : {longer, both, rest}) {
    const double cols = shape.cols();
    const double bytes = shape.rows() == 1 ? cost::kThreeRowsKeptBytesPerRowSquared * cols * cols
                                           : period_bytes(shape);
    const bool pays =
        period_seconds(shape) <= kUnnoticedSeconds + kMostGrowth * period_seconds(rest);
    if (pays && bytes <= kept_bytes_) return shape;
  }
  return std::nullopt;
}

std::vector<Bite> LongRows::winning_moves(const Position& position, const Resources& resources) {
  const Shape rest = rest_of(position);
  if (ranker_.shape().contains(rest)) return look_up(position, ranker_, kept_);
  const std::optional<Shape> to_keep = worth_keeping(rest);
  if (!to_keep && rest.rows() == 1) return walk_third_rows(position, resources);
  *this = LongRows(kept_bytes_);
  Ranker ranker(to_keep.value_or(rest));
  std::vector<ThirdRow> parts = solve_all(ranker, resources);
  std::vector<Bite> moves = look_up(position, ranker, parts);
  if (to_keep) ranker_ = std::move(ranker), kept_ = std::move(parts);
  return moves;
}

}  // namespace chomp::three_rows
