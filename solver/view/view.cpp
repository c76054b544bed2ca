#include "solver/view/view.hpp"

#include <utility>

namespace chomp {
namespace {

/// Ranks the positions of a shape from their columns. Each cell adds a fixed amount to a rank, so a
/// column does too.
class ColumnRanker {
 public:
  explicit ColumnRanker(const Ranker& ranker) {
    const Shape columns = ranker.shape().transposed();
    for (int col = 0; col < columns.rows(); ++col) {
      std::vector<Rank>& sums = by_height_.emplace_back(1, 0);
      for (int row = 0; row < columns.lengths()[col]; ++row) {
        const int k = ranker.box().rows - row;
        sums.push_back(sums.back() + ranker.size(k, col) - ranker.size(k, col - 1));
      }
    }
  }

  /// Of the position with these `heights`. There is one for each column of the shape, at least.
  [[nodiscard]] Rank rank(std::span<const int> heights) const {
    Rank rank = 0;
    for (std::size_t col = 0; col < by_height_.size(); ++col) rank += by_height_[col][heights[col]];
    return rank;
  }

 private:
  std::vector<std::vector<Rank>> by_height_;  // For each column.
};

}  // namespace

Tally tally_in(const Table& table, Span span, const Resources& resources, const char* stage) {
  Tally sum;
  std::mutex mutex;
  parallel_spans(span, kScanGrain, resources, stage, [&](Span piece) {
    Tally part;
    table.for_each_p(piece, [&part](Rank rank) { part.add(rank); });
    const std::scoped_lock lock(mutex);
    sum += part;
  });
  return sum;
}

// The sieve is quick where the last rows are few or short, since they make its leaves, and slow if
// it has to cut them into segments. Of 500,500,500,1^60 and its transpose, one takes 40 times as
// long. So what hangs below the diagonal should be small. For a box that means rows <= cols.
Shape View::as_stored(const Shape& shape) {
  if (shape.is_box()) return as_stored(shape.bounds());
  const auto weight = [](const Shape& way) {
    return way.rows() * way.lowest(way.rows() - way.diagonal()).approximate_size();
  };
  const Shape other = shape.transposed();
  if (weight(shape) == weight(other)) return std::max(shape, other);
  return weight(shape) < weight(other) ? shape : other;
}

Shape View::sieved_part(const Shape& shape) {
  return needs_counting(shape) ? shape.cut_to(shape.cols() - 1) : as_stored(shape);
}

Shape View::boards_in(const Table& table) {
  const Shape held = table.held();
  const int side = held.diagonal() + 1;
  const Shape square = held.has_board({side, side - 1}) ? Shape(side, side) : Shape(0, 0);
  return held.cols() <= 0 ? square : held.united(held.transposed()).united(square);
}

std::array<std::pair<Box, Bite>, 2> View::equivalents(Box board, Bite opening) {
  return {{{board, opening}, {board.transposed(), opening.transposed()}}};
}

std::optional<std::vector<Bite>> View::look_up(const Openings& known, Box board) {
  if (known.shape().has_board(board)) return known[board];
  if (known.shape().has_board(board.transposed())) return transposed(known[board.transposed()]);
  return std::nullopt;
}

View::View(std::shared_ptr<const Table> table, const Shape& shape, Byproducts byproducts)
    : View(std::move(table), shape, sieved_part(shape), shape != as_stored(shape)) {
  byproducts_ = std::move(byproducts);
}

View::View(std::shared_ptr<const Table> table, Shape shape, Shape part, bool transposed)
    : table_(std::move(table)),
      shape_(std::move(shape)),
      part_(std::move(part)),
      transposed_(transposed),
      derived_(!transposed && part_ != shape_) {}

std::optional<View> View::find(const Tables& tables, const Shape& shape) {
  const std::pair<Shape, bool> ways[] = {
      {shape, false}, {shape.transposed(), true}, {sieved_part(shape), shape != as_stored(shape)}};
  std::optional<View> best;
  for (const auto& table : tables) {
    for (const auto& [part, transposed] : ways) {
      if (!table->frame().contains(part)) continue;
      const View view(table, shape, part, transposed);
      if (view.is_held() && (!best || view.scanned().size() < best->scanned().size())) best = view;
    }
  }
  return best;
}

std::vector<RowRange> View::within_part(std::vector<RowRange> ranges) const {
  ranges.resize(part_.rows());
  for (int row = 0; row < part_.rows(); ++row) {
    ranges[row].max = std::min(ranges[row].max, part_.lengths()[row]);
  }
  ranges.push_back({0, 0});
  return ranges;
}

template <typename T, typename Transpose>
BoardGrid<T> View::present(BoardGrid<T> stored, Transpose transpose, const T& of_square) const {
  if (!derived_ && !transposed_) return stored;
  BoardGrid<T> asked(shape_);
  stored.for_each([&](Box board, const T& value) { asked[board.transposed()] = transpose(value); });
  if (!derived_) return asked;
  stored.for_each([&](Box board, const T& value) { asked[board] = value; });
  asked[shape_.bounds()] = of_square;
  return asked;
}

Openings View::present(Openings openings) const {
  return present(std::move(openings), transposed,
                 shape_.rows() > 1 ? std::vector{Bite{2, 2}} : std::vector<Bite>{});
}

Census View::present(Census census) const {
  return present(std::move(census), std::identity(), tally_from_theorem().count);
}

Tally View::tally(const Resources& resources) const {
  return recorded_ ? *recorded_ : tally_from_table(resources) += tally_from_theorem();
}

Rank View::tails_for_scan(const Resources& resources) const {
  const Rank rows = table_->rows();
  const Rank worth = std::min<Rank>(scanned().size().value() >> 18U, Rank{1} << 18U);
  return std::max(Unranker::kFewTails, std::min(worth, resources.memory / (8 * rows * rows)));
}

// The others make up the next smaller square. That is counted by symmetry too, so only its sieved
// part is read, which is half of this one's. A position there counts twice if it has every row,
// for its transpose. So does the largest hook, for the one that is a row and a column larger.
std::uint64_t View::count_full_height(std::uint64_t all, const Resources& resources) const {
  const int side = shape_.rows() - 1;
  // The taller positions are scanned too and count nothing, since no processor could guess them.
  const Shape half = table_->frame().cut_to(side - 1);
  const auto add = [side](std::uint64_t& piece, const RankCursor& position) {
    const int height = position.height();
    const bool is_hook = (height ^ (side - 1)) + (position.width() ^ (side - 1)) == 0;
    piece += static_cast<int>(height <= side) + static_cast<int>(height == side) +
             static_cast<int>(is_hook);
  };
  View(table_, half, half, false).scan(resources, std::uint64_t{0}, add, [&](std::uint64_t piece) {
    all -= piece;
  });
  return all;
}

// The digest takes the positions of the sieved part, ranked within that part. So it does
// not depend on the table that they are read from.
Tally View::tally_from_table(const Resources& resources) const {
  std::optional<Tally> of_part = byproducts_.tally;
  const Shape target = sieved_part(shape_);
  const Ranker ranks(target);
  if (!of_part && part_ == target && scanned() == target) {
    of_part = table_->known_tally(ranks.total());
    if (!of_part) of_part = tally_in(*table_, {0, ranks.total()}, resources);
  }
  if (of_part && !needs_counting(shape_)) return *of_part;

  Tally sum = of_part.value_or(Tally{});
  // A square also has the transposes of the positions with every row.
  const int doubled_height = needs_counting(shape_) ? target.rows() : -1;
  if (of_part && byproducts_.census) {
    for (int cols = 1; cols <= target.cols(); ++cols) {
      sum.count += (*byproducts_.census)[{doubled_height, cols}];
    }
    return sum;
  }
  if (of_part && derived_ && doubled_height > 2) {
    sum.count += count_full_height(of_part->count, resources);
    return sum;
  }
  const bool flip = part_ != as_stored(shape_) && !derived_;
  const std::optional<ColumnRanker> columns =
      flip ? std::make_optional(ColumnRanker(ranks)) : std::nullopt;
  const auto add = [&](Tally& piece, RankCursor& position) {
    if (!flip && position.width() > target.cols()) return;
    piece.count += position.height() == doubled_height ? 1 : 0;
    if (of_part) return;
    piece.add(columns ? columns->rank(position.rows())
                      : ranks.rank(position.rows().first(target.rows())));
  };
  scan(resources, Tally{}, add, [&](Tally piece) { sum += piece; });
  return sum;
}

}  // namespace chomp
