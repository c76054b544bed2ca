// The value of (a, b, c) is the least number in none of three sets, one for the bites in each row:
//
//     first[b][c]    the values of (a', b, c) for b <= a' < a, and of (j, j, min(j, c)) for j < b
//     second[a][c]   the values of (a, b', min(b', c)) for b' < b
//     third[a]       the values of (a, b, c') for c' < c
//
// The first kind fills gigabytes, so a band of several a goes through it together. Bands follow
// each other on different threads, each a few b behind the one before.
#include <algorithm>
#include <limits>
#include <map>

#include "solver/cost/cost_model.hpp"
#include "solver/dense/bitmap.hpp"
#include "solver/grundy/grundy.hpp"
#include "solver/machine/threads.hpp"

namespace chomp::grundy {
namespace {

constexpr int kBand = 8;
constexpr int kStages = 256;

/// Sets of values below a bound, one after the other.
class Sets {
 public:
  Sets(int count, int bound)
      : words_((bound / 512 + 1) * std::size_t{8}), bits_(64 * words_ * count), count_(count) {
    clear();
  }

  void clear() { bits::clear(bits_.data(), 64 * words_ * count_); }
  Word* operator[](int index) { return bits_.data() + index * words_; }
  /// `from` must have at least this bound.
  void assign(int index, const Word* from) { std::copy_n(from, words_, (*this)[index]); }

 private:
  std::size_t words_;
  Bitmap bits_;
  int count_;
};

class Bands {
 public:
  Bands(const Shape& shape, const std::vector<Position>& targets, int in_flight)
      : shape_(shape),
        diagonal_(third_rows(shape.cols()), bound(shape.cols())),
        values_(targets.size()) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
      targets_.emplace(std::pair(targets[i].length(1), targets[i].length(2)),
                       std::pair(targets[i].length(3), i));
    }
    for (int b = 0; b <= longest_second(); ++b) first_.emplace_back(third_rows(b), bound(b));
    for (int i = 0; i < in_flight; ++i) {
      scratch_.push_back({Sets(kBand * third_rows(shape.cols()), bound(shape.cols())),
                          Sets(kBand, bound(shape.cols())),
                          std::vector<int>(kBand * third_rows(shape.cols()))});
    }
  }

  [[nodiscard]] int longest_second() const { return shape_.length(2); }
  [[nodiscard]] const std::vector<int>& values() const { return values_; }

  /// Values the band's positions with the second row `b`. For one band these calls come in the
  /// order of b, and for one b in the order of the bands.
  void advance(int band, int b) {
    const int start = band * kBand;
    const int low = std::max({start, b, 1});
    const int high = std::min(start + kBand - 1, shape_.cols());
    if (low > high) return;
    auto& [second, third, found] = scratch_[band % scratch_.size()];
    const auto slot = [start](int a, int c) { return c * kBand + a - start; };
    if (b == 0) second.clear();
    third.clear();
    if (b > 0 && third_rows(b) > b) {  // The third row can grow to b, which widens these sets.
      for (int a = low; a <= high; ++a) second.assign(slot(a, b), second[slot(a, b - 1)]);
      if (low == b) diagonal_.assign(b, diagonal_[b - 1]);
    }
    for (int c = 0; c < third_rows(b); ++c) {
      if (low == b) first_[b].assign(c, diagonal_[c]);
      for (int a = low; a <= high; ++a) {
        found[slot(a, c)] = bits::claim_least(first_[b][c], second[slot(a, c)], third[a - start]);
      }
      if (low == b) set_bit(diagonal_[c], found[slot(b, c)]);
    }
    for (int a = low; a <= high; ++a) {
      const auto [begin, end] = targets_.equal_range({a, b});
      for (auto it = begin; it != end; ++it)
        values_[it->second.second] = found[slot(a, it->second.first)];
    }
  }

 private:
  struct Scratch {
    Sets second;
    Sets third;
    std::vector<int> found;
  };

  [[nodiscard]] int third_rows(int b) const { return std::min(b, shape_.length(3)) + 1; }
  /// A value is less than its position's area.
  [[nodiscard]] int bound(int b) const {
    return shape_.cols() + std::min(b, shape_.length(2)) + third_rows(b) - 1;
  }

  Shape shape_;
  std::vector<Sets> first_;
  Sets diagonal_;                 // By c: the values of (j, j, min(j, c)) so far.
  std::vector<Scratch> scratch_;  // One for each band in flight.
  std::multimap<std::pair<int, int>, std::pair<int, std::size_t>>
      targets_;  // (a, b) to (c, index).
  std::vector<int> values_;
};

double set_bytes(const Shape& shape) {
  return 64 + 1.0 * shape.area() / 8;
}

double band_bytes(const Shape& shape) {
  return kBand * (2 + shape.length(3)) * set_bytes(shape);
}

}  // namespace

Cost sets_cost(const Shape& shape) {
  if (shape.rows() > 3) return {0, std::numeric_limits<double>::infinity()};
  return {shape.approximate_size() *
              (cost::kGrundySetsSeconds + cost::kGrundySetsSecondsPerCell * shape.area()),
          cost::kGrundyMeanSetShare * shape.lowest(shape.rows() - 1).approximate_size() *
                  set_bytes(shape) +
              band_bytes(shape)};
}

std::vector<int> by_sets(const Shape& shape, const std::vector<Position>& targets,
                         const Resources& resources) {
  const double spare = static_cast<double>(resources.memory) - sets_cost(shape).bytes;
  const int in_flight =
      static_cast<int>(std::clamp(1 + spare / band_bytes(shape), 1.0, 1.0 * resources.threads));
  Bands bands(shape, targets, in_flight);

  const Ranker ranker(shape);
  const int last_band = shape.cols() / kBand;
  const int seconds = bands.longest_second() + 1;
  const int stages = std::min(kStages, seconds);
  run_wavefront(
      in_flight, stages, [&](int band) { return band <= last_band; },
      [&](int band, int stage) {
        for (int b = stage * seconds / stages; b < (stage + 1) * seconds / stages; ++b)
          bands.advance(band, b);
      },
      [&](int band) {
        resources.report("valuing", static_cast<double>(ranker.size(shape.rows(), band * kBand)),
                         static_cast<double>(ranker.total()));
      });
  return bands.values();
}

}  // namespace chomp::grundy
