#include "solver/core/shape.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace chomp {
namespace {

constexpr std::uint64_t kMostPositions = std::numeric_limits<std::int64_t>::max();
/// Counting takes a step for each cell. With this many, some box within is past 63 bits already.
constexpr double kMostCells = 1e7;

/// For each width, the number of positions within `lengths` that are no wider. It goes up the rows.
template <typename Number, typename Add = std::plus<>>
std::vector<Number> count_by_width(const std::vector<int>& lengths, Add add = {}) {
  std::vector<Number> up_to{1};
  for (std::size_t row = lengths.size(); row > 0; --row) {
    up_to.resize(lengths[row - 1] + 1, Number{up_to.back()});
    std::partial_sum(up_to.begin(), up_to.end(), up_to.begin(), add);
  }
  return up_to;
}

/// A count past kMostPositions comes out as one more than that.
std::vector<std::uint64_t> count_exactly(const std::vector<int>& lengths) {
  return count_by_width<std::uint64_t>(lengths, [](std::uint64_t sum, std::uint64_t more) {
    return sum + std::min(more, kMostPositions + 1 - sum);
  });
}

/// The greatest width up to `widest` that passes `fits`, or -1.
int last_fitting(int widest, const std::function<bool(int)>& fits) {
  using Count = boost::counting_iterator<int>;
  return *std::partition_point(Count(0), Count(widest + 1), fits) - 1;
}

/// Like "9,9,1^5". It ends in dots if there are more runs than that.
std::string with_powers(const std::vector<int>& rows, int most_runs) {
  constexpr int kShortestPower = 3;
  std::string text;
  for (auto row = rows.begin(); row != rows.end(); --most_runs) {
    if (most_runs == 0) return text + "...";
    const auto equal = std::upper_bound(row, rows.end(), *row, std::greater()) - row;
    text += fmt::format("{}", *row);
    if (equal >= kShortestPower) text += fmt::format("^{}", equal);
    row += equal >= kShortestPower ? equal : 1;
    if (row != rows.end()) text += ',';
  }
  return text;
}

}  // namespace

Shape::Shape(int rows, int cols) {
  if (rows < 0 || rows > kMaxSide) validate({rows, 1});
  lengths_.assign(rows, cols);
}

int Shape::height(int col) const {
  return static_cast<int>(std::ranges::upper_bound(lengths_, col, std::greater()) -
                          lengths_.begin());
}

double Shape::area() const {
  return std::accumulate(lengths_.begin(), lengths_.end(), 0.0);
}

int Shape::diagonal() const {
  return last_fitting(rows(), [this](int side) { return side == 0 || length(side) >= side; });
}

bool Shape::fits(std::span<const int> rows) const {
  const std::size_t shared = std::min(rows.size(), lengths_.size());
  return (shared == rows.size() || rows[shared] == 0) &&
         std::equal(rows.begin(), rows.begin() + shared, lengths_.begin(), std::less_equal());
}

Shape Shape::frame() const {
  Shape frame = *this;
  std::ranges::replace(frame.lengths_, cols(), kMaxSide);
  return frame;
}

Shape Shape::cut_to(int width) const {
  Shape cut = *this;
  for (int& length : cut.lengths_) length = std::min(length, width);
  return cut;
}

Shape Shape::lowest(int count) const {
  return Shape(std::vector(lengths_.end() - count, lengths_.end()));
}

Shape Shape::transposed() const {
  return is_box() ? Shape(cols(), rows()) : Shape(Position(lengths_).transposed());
}

Shape Shape::united(const Shape& other) const {
  std::vector<int> lengths(std::max(rows(), other.rows()));
  for (int row = 1; row <= std::ssize(lengths); ++row) {
    lengths[row - 1] = std::max(length(row), other.length(row));
  }
  return Shape(std::move(lengths));
}

std::optional<std::uint64_t> Shape::size() const {
  if (is_box()) return box_size(bounds());
  if (area() > kMostCells) return std::nullopt;
  const std::uint64_t exact = count_exactly(lengths_).back();
  return exact <= kMostPositions ? std::optional(exact) : std::nullopt;
}

double Shape::approximate_size() const {
  if (is_box()) return chomp::approximate_size(bounds());
  if (area() <= kMostCells) return count_by_width<double>(lengths_).back();
  double largest = 0;
  for (int row = 1; row <= rows() && std::isfinite(largest); ++row) {
    largest = std::max(largest, chomp::approximate_size({row, length(row)}));
  }
  return largest;
}

int Shape::widest_within(std::uint64_t positions) const {
  if (is_box()) return std::min(cols(), chomp::widest_within(rows(), positions));
  // A frame is very wide, so this counts only a few times as far as the answer.
  for (int width = 16;; width *= 4) {
    const std::vector<std::uint64_t> sizes = count_exactly(cut_to(width).lengths_);
    const auto past = std::ranges::upper_bound(sizes, std::min(positions, kMostPositions));
    if (past != sizes.end() || width >= cols()) return static_cast<int>(past - sizes.begin()) - 1;
  }
}

std::string to_string(const Shape& shape) {
  constexpr int kMostRuns = 80;
  return shape.is_box() ? to_string(shape.bounds()) : with_powers(shape.lengths(), kMostRuns);
}

std::string rows_text(const std::vector<int>& rows) {
  constexpr std::size_t kMostPlainRows = 1000;
  return rows.size() > kMostPlainRows ? with_powers(rows, kMaxSide)
                                      : fmt::to_string(fmt::join(rows, ","));
}

std::optional<std::uint64_t> box_size(Box box) {
  const auto [short_side, long_side] = box.upright();
  if (short_side < 0) return 0;
  std::uint64_t size = 1;
  for (std::uint64_t k = 1; k <= static_cast<std::uint64_t>(short_side); ++k) {
    // size * (long_side + k) / k is exact. Dividing first keeps it within 64 bits.
    const std::uint64_t common = std::gcd(size, k);
    const std::uint64_t factor = (long_side + k) / (k / common);
    if (size / common > kMostPositions / factor) return std::nullopt;
    size = size / common * factor;
  }
  return size;
}

double approximate_size(Box box) {
  const auto [short_side, long_side] = box.upright();
  double size = 1;
  for (int k = 1; k <= short_side && std::isfinite(size); ++k) size = size * (long_side + k) / k;
  return size;
}

int widest_within(int rows, std::uint64_t positions) {
  return last_fitting(kMaxSide, [&](int width) {
    const auto size = box_size({rows, width});
    return size && *size <= positions;
  });
}

}  // namespace chomp
