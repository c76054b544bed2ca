#include "solver/view/view.hpp"

#include <utility>

namespace chomp {
namespace {

Rank rank_of_transpose(const Ranker& ranker, std::span<const int> rows) {
  Rank rank = 0;
  auto reaching = static_cast<int>(rows.size());
  for (int col = 0; col < rows.front(); ++col) {
    while (rows[reaching - 1] <= col) --reaching;
    rank += ranker.size(ranker.box().rows - col, reaching - 1);
  }
  return rank;
}

}  // namespace

Position View::as_stored(const Position& position) {
  return position.height() > position.width() ? position.transposed() : position;
}

Box View::sieved_part(Box box) {
  return box.rows == box.cols ? Box{box.rows, box.cols - 1} : box.upright();
}

Box View::largest_in(const Table& table) {
  const Box held{table.rows(), widest_within(table.rows(), table.solved())};
  const Box square{held.rows, held.rows};
  return held == sieved_part(square) ? square : held.upright();
}

std::array<std::pair<Box, Bite>, 2> View::equivalents(Box board, Bite opening) {
  return {{{board, opening}, {board.transposed(), opening.transposed()}}};
}

std::optional<std::vector<Bite>> View::look_up(const Openings& known, Box board) {
  if (known.box().contains(board)) return known[board];
  if (known.box().contains(board.transposed())) return transposed(known[board.transposed()]);
  return std::nullopt;
}

View::View(std::shared_ptr<const Table> table, Box box, Findings findings)
    : View(std::move(table), box, sieved_part(box), box.rows > box.cols) {
  findings_ = std::move(findings);
}

View::View(std::shared_ptr<const Table> table, Box box, Box part, bool transposed)
    : table_(std::move(table)),
      box_(box),
      part_(part),
      transposed_(transposed),
      derived_(part != (transposed ? box.transposed() : box)) {}

bool View::is_held() const {
  return Box{table_->rows(), widest_within(table_->rows(), table_->solved())}.contains(part_);
}

std::optional<View> View::find(const Tables& tables, Box box) {
  std::optional<View> best;
  const auto ranks = [](const View& view) {
    return box_size({view.table_->rows(), view.part_.cols});
  };
  for (const auto& table : tables) {
    for (const View& view : {View(table, box, box, false), View(table, box, box.transposed(), true),
                             View(table, box)}) {
      if (view.is_held() && (!best || ranks(view) < ranks(*best))) best = view;
    }
  }
  return best;
}

template <typename T, typename Transpose>
BoardGrid<T> View::present(BoardGrid<T> stored, Transpose transpose, const T& of_square) const {
  if (part_ == box_ && !transposed_) return stored;
  BoardGrid<T> asked(box_);
  stored.for_each([&](Box board, const T& value) {
    if (box_.contains(board.transposed())) asked[board.transposed()] = transpose(value);
  });
  if (!derived_) return asked;
  stored.for_each([&](Box board, const T& value) { asked[board] = value; });
  asked[box_] = of_square;
  return asked;
}

Openings View::present(Openings openings) const {
  return present(std::move(openings), transposed,
                 box_.rows > 1 ? std::vector{Bite{2, 2}} : std::vector<Bite>{});
}

Census View::present(Census census) const {
  return present(std::move(census), std::identity(), tally_from_theorem().count);
}

Tally View::tally(const Resources& resources) const {
  return recorded_ ? *recorded_ : tally_from_table(resources) += tally_from_theorem();
}

// The digest takes the positions of the sieved part, ranked with its own number of rows. So it does
// not depend on the table that they are read from.
Tally View::tally_from_table(const Resources& resources) const {
  std::optional<Tally> of_part = findings_.tally;
  const Box target = sieved_part(box_);
  const Ranker ranks(target);
  if (!of_part && table_->rows() == target.rows && part_ == target) {
    of_part = table_->known_tally(ranks.total());
  }
  if (of_part && !needs_counting(box_)) return *of_part;

  Tally sum = of_part.value_or(Tally{});
  // A square also has the transposes of the positions with every row.
  const int doubled_height = needs_counting(box_) ? target.rows : -1;
  if (of_part && findings_.census) {
    for (int cols = 1; cols <= target.cols; ++cols) {
      sum.count += (*findings_.census)[{doubled_height, cols}];
    }
    return sum;
  }
  const bool flip = part_.rows > part_.cols && !derived_;
  const auto add = [&](Tally& piece, RankCursor& position) {
    if (!flip && position.width() > target.cols) return;
    piece.count += position.height() == doubled_height ? 1 : 0;
    if (of_part) return;
    piece.add(flip ? rank_of_transpose(ranks, position.rows())
                   : ranks.rank(position.rows().first(target.rows)));
  };
  scan(resources, Tally{}, add, [&](Tally piece) { sum += piece; });
  return sum;
}

}  // namespace chomp
