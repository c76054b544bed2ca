#include "chomp/position.hpp"

#include <fmt/format.h>

#include <utility>

#include "chomp/error.hpp"
#include "solver/core/shape.hpp"

namespace chomp {

std::vector<Bite> transposed(std::vector<Bite> bites) {
  for (Bite& bite : bites) bite = bite.transposed();
  std::sort(bites.begin(), bites.end());
  return bites;
}

void validate(Box box) {
  if (box.rows < 1 || box.cols < 1) {
    throw InputError(fmt::format("the board {} needs at least 1 row and 1 column", to_string(box)));
  }
  if (box.rows > kMaxSide || box.cols > kMaxSide) {
    throw LimitError(fmt::format("{} is past the limit of {} a side", to_string(box), kMaxSide));
  }
}

Position::Position(std::vector<int> rows) : rows_(std::move(rows)) {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (rows_[i] < 0) {
      throw InputError(fmt::format("row {} has the negative length {}", i + 1, rows_[i]));
    }
    if (i > 0 && rows_[i] > rows_[i - 1]) {
      throw InputError(fmt::format("rows must not grow, but {} follows {}: write the longest first",
                                   rows_[i], rows_[i - 1]));
    }
  }
  std::erase(rows_, 0);
  if (rows_.empty()) throw InputError("the position is empty: it needs at least the poison, 1");
  validate(bounds());
}

Position Position::rectangle(Box box) {
  validate(box);
  return Position(std::vector<int>(box.rows, box.cols));
}

bool Position::allows(Bite bite) const {
  return bite.row >= 1 && bite.col >= 1 && bite.col <= length(bite.row) && bite != Bite{1, 1};
}

std::vector<Bite> Position::bites() const {
  std::vector<Bite> all;
  for (int row = 1; row <= height(); ++row) {
    for (int col = row == 1 ? 2 : 1; col <= length(row); ++col) all.push_back({row, col});
  }
  return all;
}

Position Position::after(Bite bite) const {
  if (!allows(bite)) throw InputError(fmt::format("{} is not a move here", to_string(bite)));
  std::vector<int> rows = rows_;
  for (int i = bite.row - 1; i < height(); ++i) rows[i] = std::min(rows[i], bite.col - 1);
  return Position(std::move(rows));
}

Position Position::transposed() const {
  std::vector<int> columns(width());
  int reaching = height();
  for (int col = 0; col < width(); ++col) {
    while (rows_[reaching - 1] <= col) --reaching;
    columns[col] = reaching;
  }
  return Position(std::move(columns));
}

std::string to_string(Bite bite) {
  return fmt::format("({},{})", bite.row, bite.col);
}

std::string to_string(const std::vector<Bite>& bites) {
  std::string text;
  for (const Bite bite : bites) text += (text.empty() ? "" : " ") + to_string(bite);
  return text;
}

std::string to_string(Box box) {
  return fmt::format("{}x{}", box.rows, box.cols);
}

std::string to_string(const Position& position) {
  return rows_text(position.rows());
}

std::string to_string(Outcome outcome) {
  if (outcome == Outcome::Unknown) return "unknown";
  return outcome == Outcome::P ? "P" : "N";
}

}  // namespace chomp
