#include "apps/explorer/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <sstream>

#include "chomp/units.hpp"
#include "io/read/notation.hpp"
#include "io/read/text.hpp"
#include "io/write/answers.hpp"
#include "io/write/json.hpp"

namespace chomp::explorer {
namespace {

constexpr Box kSmallBoards{12, 16};
// A board costs a probe for each cell, so these bound the time of a request.
constexpr int kPageColumns = 45;
constexpr int kLastColumn = 3600;
// A solve that takes more is not advised.
constexpr double kMostSeconds = 30 * 86400;
constexpr double kMostBytes = 10e12;

std::string to_line(const io::Json& value) {
  std::ostringstream text;
  io::write_json({text}, value);
  return text.str();
}

}  // namespace

Api::Api(const Solver& solver)
    : solver_(solver), small_boards_(solver.table(kSmallBoards, {.stores = false})) {
  static_cast<void>(solver.has_store());
}

std::vector<Bite> Api::openings(Box board, bool with_record) const {
  if (with_record && recorded_openings().contains(board)) return recorded_openings()[board];
  if (small_boards_.contains(board)) return small_boards_[board];
  return require_known(solver_.query(Position::rectangle(board))).winning_moves;
}

std::vector<int> Api::known_widths(bool with_record) const {
  std::vector<int> widths = solver_.solved_widths();
  const Shape& others = with_record ? recorded_openings().shape() : small_boards_.shape();
  widths.resize(std::max<std::size_t>(widths.size(), others.diagonal()));
  for (int rows = 1; rows <= others.diagonal(); ++rows) {
    widths[rows - 1] = std::max(widths[rows - 1], others.length(rows));
  }
  return widths;
}

std::vector<HeldShape> Api::holds() const {
  return solver_.has_store() ? solver_.info().shapes : std::vector<HeldShape>{};
}

std::vector<int> Api::proved_widths(bool with_record) const {
  Shape proved = with_record ? proved_record() : Shape(0, 0);
  for (const HeldShape& held : holds()) {
    if (held.proved >= 1) proved = proved.united(held.shape).united(held.shape.transposed());
  }
  return {proved.lengths().begin(), proved.lengths().begin() + proved.diagonal()};
}

std::string Api::position(std::string_view rows, bool whole) const {
  std::ostringstream text;
  io::AnswerWriter({text, io::Format::Json})
      .write(solver_.query(io::parse_position(rows), {.uses_record = !whole}));
  return text.str();
}

std::string Api::move(std::string_view rows) const {
  const std::optional<Bite> bite = solver_.turn_at(io::parse_position(rows)).move;
  if (!bite) throw InputError("only the poison is left");
  return to_line({{"row", bite->row}, {"col", bite->col}});
}

std::string Api::advice(std::string_view rows) const {
  const Advice advice = solver_.cheapest_solve(io::parse_position(rows));
  const Shape shape(advice.shape);
  const bool in_reach =
      shape.size() && advice.cost.seconds <= kMostSeconds && advice.cost.disk_bytes <= kMostBytes;
  return to_line({{"command", fmt::format("{} solve {} --db {}", shell_word(program_),
                                          shell_word(to_string(shape)),
                                          shell_word(std::filesystem::absolute(solver_.store())))},
                  {"cost", shape.size() ? io::Json(format_cost(advice.cost)) : io::Json()},
                  {"in_reach", in_reach}});
}

std::string Api::atlas(std::string_view from, bool with_record) const {
  const auto first = static_cast<int>(io::parse_number(from, "from", 1, kLastColumn));
  const std::vector<int> widths = known_widths(with_record);
  const int last = std::min(widths.front(), kLastColumn);
  if (first > last) throw InputError("no solved board is wider than " + std::to_string(last));
  const int to = std::min(first + kPageColumns - 1, last);

  io::Json boards = io::Json::array();
  for (Box board{1, 0}; board.rows <= std::ssize(widths); ++board.rows) {
    for (board.cols = first; board.cols <= std::min(to, widths[board.rows - 1]); ++board.cols) {
      boards.push_back(io::openings_to_json(board, openings(board, with_record)));
    }
  }
  return to_line({{"from", first},
                  {"to", to},
                  {"last", last},
                  {"page", kPageColumns},
                  {"widths", widths},
                  {"stored_widths", solver_.solved_widths()},
                  {"proved_widths", proved_widths(with_record)},
                  {"boards", boards}});
}

std::string Api::several() const {
  const std::vector<int> widths = known_widths(true);
  io::Json boards = io::Json::array();
  // With up to three rows there is only one (Sheiner, arXiv 2605.23837).
  for (Box board{4, 0}; board.rows <= std::ssize(widths); ++board.rows) {
    for (board.cols = board.rows; board.cols <= std::min(widths[board.rows - 1], kLastColumn);
         ++board.cols) {
      const std::vector<Bite> moves = openings(board, true);
      if (moves.size() > 1) boards.push_back(io::openings_to_json(board, moves));
    }
  }
  return to_line({{"boards", boards}});
}

std::string Api::store() const {
  std::string version;
  for (const HeldShape& held : holds()) {
    version +=
        fmt::format("{}:{}{} ", to_string(held.shape), held.solved, held.proved >= 1 ? "!" : "");
  }
  return to_line(
      {{"path", std::filesystem::absolute(solver_.store()).string()}, {"version", version}});
}

std::string error_json(std::string_view cause) {
  return to_line({{"error", cause}});
}

}  // namespace chomp::explorer
