#include "solver/arms/arms.hpp"

#include <algorithm>
#include <cmath>

#include "solver/core/ranks.hpp"
#include "solver/cost/cost_model.hpp"

namespace chomp::arms {
namespace {

constexpr int kNone = -1;

Shape core_of(const Position& position) {
  std::vector<int> rows(position.rows().begin() + 1, position.rows().end());
  for (int& length : rows) --length;
  return Position(std::move(rows));
}

double seconds_per_step(const Shape& core) {
  return cost::kArmsSecondsPerCell * core.approximate_size() * (core.area() + 10);
}

/// The lengths of the row's arm that a bite in the column leads to, less some origin.
struct Taken {
  int below = 0;            // All of these are, or are too short for the core.
  std::vector<int> others;  // Falling.

  void add(int length) {
    if (length < below) return;
    others.insert(std::ranges::upper_bound(others, length, std::greater()), length);
    while (!others.empty() && others.back() <= below) {
      below = others.back() + 1;
      others.pop_back();
    }
  }
  [[nodiscard]] bool equals(const Taken& earlier, int shift) const {
    return below == earlier.below + shift &&
           std::ranges::equal(others, earlier.others, {}, {}, [=](int a) { return a + shift; });
  }
};

/// All cores within one, by rank, as the column's arm grows.
class Cores {
 public:
  Cores(const Ranker& ranker, int longest_column)
      : cores_(ranker.total()),
        taken_(ranker.total()),
        arms_(ranker.total(), kNone),
        ruled_out_by_(longest_column + 2 * static_cast<std::size_t>(ranker.shape().area()) + 2) {
    for (Rank rank = 0; rank < ranker.total(); ++rank) {
      const std::vector<int> rows = ranker.unrank(rank);
      Core& core = cores_[rank];
      core.first_child = children_.size();
      core.bounds = {static_cast<int>(std::ssize(rows) - std::ranges::count(rows, 0)), rows[0]};
      ranker.for_each_child(rows, [&](Bite, Rank child) { children_.push_back(child); });
      core.end_child = children_.size();
      taken_[rank].below = core.bounds.cols;
      if (rank == 0) continue;
      const Position own(rows);
      const auto after = [&](Bite bite) {
        return bite == Bite{1, 1} ? 0 : ranker.rank(own.after(bite).rows());
      };
      core.lower = after({own.height(), 1});
      core.narrower = after({1, own.width()});
    }
  }

  /// The length of the column's arm at the last step.
  [[nodiscard]] int column() const { return column_; }
  /// The row's arm that makes that core P at the last step, or kNone.
  [[nodiscard]] int arm(Rank core) const { return arms_[core]; }
  [[nodiscard]] const std::vector<Taken>& state() const { return taken_; }
  /// Whether the steps from here on depend only on the state relative to the column.
  [[nodiscard]] bool is_past_cores() const {
    const Box all = cores_.back().bounds;
    return column_ >= all.rows &&
           std::ranges::all_of(taken_, [&](const Taken& taken) { return taken.below > all.cols; });
  }

  void step() {
    ++column_;
    for (Rank rank = 0; rank < cores_.size(); ++rank) {
      Core& core = cores_[rank];
      if (core.bounds.rows > column_) continue;
      if (core.bounds.rows == column_) begin(rank);
      // A bite in the row that also cuts the core works at every length.
      core.has_row_bite = rank > 0 && (cores_[core.narrower].has_row_bite ||
                                       (arms_[core.narrower] == core.bounds.cols - 1));
      arms_[rank] = core.has_row_bite ? kNone : least_free(rank);
      if (core.bounds.rows == column_) core.first_arm = arms_[rank];
      taken_[rank].add(arms_[rank]);
    }
  }

 private:
  struct Core {
    Box bounds;
    std::size_t first_child = 0;
    std::size_t end_child = 0;
    Rank lower = 0;     // Without its last row,
    Rank narrower = 0;  // and without its last column.
    int first_arm = kNone;
    bool has_row_bite = false;
  };

  /// A bite in the column that also cuts the core leaves a column of just that core's height.
  void begin(Rank rank) {
    for (Rank cut = rank; cut > 0;) {
      cut = cores_[cut].lower;
      taken_[rank].add(cores_[cut].first_arm);
    }
  }

  int least_free(Rank rank) {
    const std::uint64_t turn = ++turns_;
    for (std::size_t i = cores_[rank].first_child; i < cores_[rank].end_child; ++i) {
      ruled_out_by_[arms_[children_[i]] - kNone] = turn;
    }
    for (const int length : taken_[rank].others) ruled_out_by_[length - kNone] = turn;
    int length = taken_[rank].below;
    while (ruled_out_by_[length - kNone] == turn) ++length;
    return length;
  }

  std::vector<Core> cores_;
  std::vector<std::uint32_t> children_;
  std::vector<Taken> taken_;
  std::vector<int> arms_;
  std::vector<std::uint64_t> ruled_out_by_;  // By length, from kNone on: the last turn that did.
  std::uint64_t turns_ = 0;
  int column_ = -1;
};

/// Finds that the state repeats, by Brent's method: it compares it with a copy that is renewed at
/// doubling distances.
class PeriodWatch {
 public:
  /// For each step. 0 until the state has repeated.
  int period_after(const Cores& cores) {
    const int distance = cores.column() - copied_at_;
    const auto is_shifted = [=](const Taken& now, const Taken& then) {
      return now.equals(then, distance);
    };
    if (!copy_.empty() && std::ranges::equal(cores.state(), copy_, is_shifted)) return distance;
    if (distance > copied_at_ / 2 && cores.is_past_cores()) {
      copy_ = cores.state();
      copied_at_ = cores.column();
    }
    return 0;
  }

 private:
  std::vector<Taken> copy_;
  int copied_at_ = 0;
};

/// For a position that is no higher than wide.
std::optional<std::vector<Bite>> solve(const Position& position, double seconds,
                                       const Resources& resources) {
  const Ranker ranker(core_of(position));
  const std::vector<int>& core = ranker.shape().lengths();
  const Rank own = ranker.total() - 1;
  const int row_arm = position.width() - 1;
  const int column_arm = position.height() - 1;
  const double most_steps = seconds / seconds_per_step(ranker.shape());

  std::vector<Bite> moves;
  std::vector<int> own_arms;  // By the column's arm. A column that is shorter cuts the core.
  Cores cores(ranker, column_arm);
  PeriodWatch watch;
  int period = 0;
  while (cores.column() < column_arm &&
         (period == 0 || (column_arm - cores.column()) % period > 0)) {
    if (period == 0 && cores.column() > most_steps) return std::nullopt;
    cores.step();
    const std::size_t height = std::min<std::size_t>(cores.column(), core.size());
    own_arms.push_back(cores.arm(ranker.rank(std::span(core).first(height))));
    if (period == 0) period = watch.period_after(cores);
    resources.report("solving", cores.column(), std::min<double>(column_arm, most_steps));
  }

  // From here on, all arms grow by one period in each period.
  const int skipped = column_arm - cores.column();
  while (std::ssize(own_arms) < column_arm) own_arms.push_back(own_arms.end()[-period] + period);
  const auto arm_of = [&](Rank rank) { return cores.arm(rank) + skipped; };
  for (int column = 0; column < column_arm; ++column) {
    if (own_arms[column] == row_arm) moves.push_back({column + 2, 1});
  }
  if (cores.arm(own) != kNone && arm_of(own) < row_arm) moves.push_back({1, arm_of(own) + 2});
  ranker.for_each_child(core, [&](Bite bite, Rank child) {
    if (arm_of(child) == row_arm) moves.push_back({bite.row + 1, bite.col + 1});
    if (bite.row == 1 && arm_of(child) == bite.col - 1) moves.push_back({1, bite.col + 1});
  });
  std::ranges::sort(moves);
  return moves;
}

}  // namespace

Cost cost_of(const Position& position) {
  const Shape core = core_of(position);
  if (core.approximate_size() >= 0x1p32) return {HUGE_VAL, HUGE_VAL, HUGE_VAL};
  const double steps = std::min(position.height(), position.width());
  const double likely_steps = std::min(steps, cost::kArmsStepsPerCell * core.area());
  return {seconds_per_step(core) * (cost::kArmsStepsToSetUp + likely_steps),
          seconds_per_step(core) * (cost::kArmsStepsToSetUp + steps),
          core.approximate_size() * (cost::kArmsBytes + cost::kArmsBytesPerCell * core.area()) +
              12 * steps};
}

std::optional<std::vector<Bite>> winning_moves(const Position& position, double seconds,
                                               const Resources& resources) {
  if (position.height() <= position.width()) return solve(position, seconds, resources);
  const auto moves = solve(position.transposed(), seconds, resources);
  return moves ? std::optional(transposed(*moves)) : std::nullopt;
}

}  // namespace chomp::arms
