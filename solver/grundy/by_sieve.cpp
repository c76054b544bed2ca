// The passes form a pipeline over the slices of the first row: the pass for g + 1 may sieve a slice
// as soon as the pass for g has left it.
#include <algorithm>
#include <atomic>
#include <limits>

#include "solver/cost/cost_model.hpp"
#include "solver/dense/dense_sieve.hpp"
#include "solver/grundy/grundy.hpp"
#include "solver/machine/threads.hpp"

namespace chomp::grundy {
namespace {

constexpr int kNoValue = -1;
/// Handing a stage over takes longer than a thin shape's slice.
constexpr int kMostStages = 64;

/// The shadow, the sieve's stack and the positions of one value, for the largest slice.
double pass_bytes(const Shape& shape) {
  const double slice = shape.lowest(shape.rows() - 1).approximate_size();
  const double stack = 4 * slice / 8;
  return slice / 8 + stack + sizeof(Offset) * slice / cost::kGrundyValueRarity;
}

class Passes {
 public:
  Passes(const Shape& shape, const std::vector<Position>& targets, int in_flight)
      : ranker_(shape),
        leaves_(ranker_, ranker_.size(shape.rows() - 1, shape.cols())),
        values_(targets.size(), kNoValue),
        slices_(shape.cols() + 1),
        width_(shape.cols()) {
    for (int v = 0; v <= shape.cols(); ++v) {
      slices_[v].valued = Bitmap(slice_size(v));
      bits::clear(slices_[v].valued.data(), slice_size(v));
    }
    set_bit(slices_[0].valued.data(), 0);  // The empty board.
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const int v = targets[i].width();
      const Rank offset = ranker_.rank(targets[i].rows()) - ranker_.size(shape.rows(), v - 1);
      slices_[v].targets.emplace_back(offset, i);
    }
    for (int i = 0; i < in_flight; ++i) {
      scratch_.push_back({DenseSieve(ranker_, leaves_, slice_size(shape.cols())),
                          Bitmap(slice_size(shape.cols()))});
    }
  }

  /// Whether some target has no value yet.
  [[nodiscard]] bool needed() const { return width_ > 0; }
  [[nodiscard]] double valued() const { return static_cast<double>(valued_); }
  [[nodiscard]] const std::vector<int>& values() const { return values_; }

  /// One thread at a time for each `v`, and in the order of `value`.
  void sieve_slice(int value, int v) {
    if (v > width_) return;
    Scratch& scratch = scratch_[value % scratch_.size()];
    FirstRowSlice& slice = slices_[v];
    const auto found =
        scratch.sieve.sieve({ranker_.box().rows, v, v}, slice.valued.data(), scratch.shadow.data());
    bits::set_each(slice.valued.data(), found, 0);
    valued_ += found.size();
    std::erase_if(slice.targets, [&](const auto& target) {
      const bool hit = std::binary_search(found.begin(), found.end(), target.first);
      if (hit) values_[target.second] = value;
      return hit;
    });
    // Later passes stop at the widest slice that still has a target.
    if (v == width_ && slice.targets.empty()) width_ = v - 1;
  }

 private:
  struct FirstRowSlice {
    Bitmap valued;
    std::vector<std::pair<Rank, std::size_t>> targets;  // Offsets, and indices into values_.
  };
  struct Scratch {
    DenseSieve sieve;
    Bitmap shadow;
  };

  [[nodiscard]] Rank slice_size(int v) const { return ranker_.size(ranker_.box().rows - 1, v); }

  Ranker ranker_;
  Leaves leaves_;
  std::vector<int> values_;
  std::vector<FirstRowSlice> slices_;
  std::vector<Scratch> scratch_;  // One for each pass in flight.
  std::atomic<int> width_;
  std::atomic<Rank> valued_ = 0;
};

}  // namespace

Cost sieve_cost(const Shape& shape) {
  const double size = shape.approximate_size();
  const bool offsets_fit = shape.lowest(shape.rows() - 1).approximate_size() < 0x1p32;
  const double thin =
      (shape.rows() + shape.cols()) * (cost::kGrundyPassSecondsPerPosition * size +
                                       cost::kGrundyPassSecondsPerColumn * shape.cols());
  return {std::max(thin, size * (cost::kGrundySieveSeconds +
                                 cost::kGrundySieveSecondsPerCell * shape.area())),
          offsets_fit ? size / 8 + 8.0 * words_for(1) * shape.cols() + pass_bytes(shape)
                      : std::numeric_limits<double>::infinity()};
}

std::vector<int> by_sieve(const Shape& shape, const std::vector<Position>& targets,
                          const Resources& resources) {
  const double spare = static_cast<double>(resources.memory) - sieve_cost(shape).bytes;
  // The last slice takes a fixed share of each pass, which bounds the passes that can overlap.
  const int in_flight =
      static_cast<int>(std::min({1.0 * resources.threads, 2.0 + 1.0 * shape.cols() / shape.rows(),
                                 1 + std::max(0.0, spare) / pass_bytes(shape)}));
  Passes passes(shape, targets, in_flight);

  const int slices = shape.cols() + 1;
  const int stages = std::min(kMostStages, slices);
  run_wavefront(
      in_flight, stages, [&](int) { return passes.needed(); },
      [&](int value, int stage) {
        for (int v = stage * slices / stages; v < (stage + 1) * slices / stages; ++v) {
          passes.sieve_slice(value, v);
        }
      },
      [&](int) { resources.report("valuing", passes.valued(), shape.approximate_size()); });
  return passes.values();
}

}  // namespace chomp::grundy
