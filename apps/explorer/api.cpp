#include "apps/explorer/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <sstream>

#include "io/read/notation.hpp"
#include "io/read/text.hpp"
#include "io/write/answers.hpp"
#include "io/write/json.hpp"
#include "surveys/atlas.hpp"
#include "workspace/record.hpp"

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

/// One word for a POSIX shell.
std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return io::is_letter(c) || io::is_digit(c) || boost::is_any_of("_./,-")(c);
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  return "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

/// For each number of rows, the width of the widest board on record, up to the last square.
std::vector<int> recorded_widths() {
  const Shape& shape = recorded_openings().shape();
  return {shape.lengths().begin(), shape.lengths().begin() + shape.diagonal()};
}

std::vector<int> widest_of(std::vector<int> widths, const std::vector<int>& others) {
  widths.resize(std::max(widths.size(), others.size()));
  for (std::size_t i = 0; i < others.size(); ++i) widths[i] = std::max(widths[i], others[i]);
  return widths;
}

/// Reads boards from the record if `with_record`, since that is quick, and else from the tables.
class BoardReader {
 public:
  BoardReader(const Tables& tables, bool with_record)
      : lookup_(tables, 64 << 20U),
        with_record_(with_record),
        widths_(widest_of(solved_widths(tables),
                          with_record ? recorded_widths() : std::vector<int>{})) {}

  [[nodiscard]] const std::vector<int>& widths() const { return widths_; }
  [[nodiscard]] int last_column(int rows) const { return std::min(widths_[rows - 1], kLastColumn); }
  std::vector<Bite> openings(Box board) {
    if (with_record_ && recorded_openings().shape().has_board(board))
      return recorded_openings()[board];
    return lookup_.winning_moves(Position::rectangle(board)).value();
  }

 private:
  Lookup lookup_;
  bool with_record_;
  std::vector<int> widths_;
};

}  // namespace

Api::Api(std::filesystem::path store, const Resources& resources, std::size_t sharers)
    : store_(std::move(store)),
      workspace_(store_, resources, sharers),
      small_boards_(workspace_.with_record().sieve_afresh(kSmallBoards)) {}

Workspace& Api::current() {
  workspace_.open(store_);
  return workspace_;
}

std::string Api::position(std::string_view rows) {
  std::ostringstream text;
  io::AnswerWriter({text, io::Format::Json}).write(current().query(io::parse_position(rows)));
  return text.str();
}

std::string Api::move(std::string_view rows) {
  current();
  const std::optional<Bite> bite = engine_.turn_at(io::parse_position(rows)).move;
  if (!bite) throw InputError("only the poison is left");
  return to_line({{"row", bite->row}, {"col", bite->col}});
}

std::string Api::advice(std::string_view rows) {
  const Advice advice = current().advise(io::parse_position(rows));
  const Shape shape(advice.shape);
  const bool in_reach =
      shape.size() && advice.cost.seconds <= kMostSeconds && advice.cost.disk_bytes <= kMostBytes;
  return to_line({{"command", fmt::format("chomp solve {} --db {}", shell_word(to_string(shape)),
                                          shell_word(std::filesystem::absolute(store_)))},
                  {"cost", shape.size() ? io::Json(format_cost(advice.cost)) : io::Json()},
                  {"in_reach", in_reach}});
}

std::string Api::atlas(std::string_view from, bool with_record) {
  const auto first = static_cast<int>(io::parse_number(from, "from", 1, kLastColumn));
  Tables tables = current().stored_tables();
  const std::vector<int> stored = solved_widths(tables);
  tables.push_back(small_boards_);
  BoardReader reader(tables, with_record);
  const int last = reader.last_column(1);
  if (first > last) throw InputError("no solved board is wider than " + std::to_string(last));
  const int to = std::min(first + kPageColumns - 1, last);

  io::Json boards = io::Json::array();
  for (Box board{1, 0}; board.rows <= std::ssize(reader.widths()); ++board.rows) {
    for (board.cols = first; board.cols <= std::min(to, reader.last_column(board.rows));
         ++board.cols) {
      boards.push_back(io::openings_to_json(board, reader.openings(board)));
    }
  }
  return to_line({{"from", first},
                  {"to", to},
                  {"last", last},
                  {"page", kPageColumns},
                  {"widths", reader.widths()},
                  {"stored_widths", stored},
                  {"boards", boards}});
}

std::string Api::several() {
  BoardReader reader(current().stored_tables(), true);
  io::Json boards = io::Json::array();
  // With up to three rows there is only one (Sheiner, arXiv 2605.23837).
  for (Box board{4, 0}; board.rows <= std::ssize(reader.widths()); ++board.rows) {
    for (board.cols = board.rows; board.cols <= reader.last_column(board.rows); ++board.cols) {
      const std::vector<Bite> moves = reader.openings(board);
      if (moves.size() > 1) boards.push_back(io::openings_to_json(board, moves));
    }
  }
  return to_line({{"boards", boards}});
}

std::string Api::store() {
  std::string version;
  for (const auto& table : current().stored_tables()) {
    version += fmt::format("{}:{} ", to_string(table->begun()), table->solved());
  }
  return to_line({{"path", std::filesystem::absolute(store_).string()}, {"version", version}});
}

std::string error_json(std::string_view cause) {
  return to_line({{"error", cause}});
}

}  // namespace chomp::explorer
