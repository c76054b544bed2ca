#include "apps/explorer/api.hpp"

#include <algorithm>
#include <sstream>

#include "io/read/notation.hpp"
#include "io/read/text.hpp"
#include "io/write/answers.hpp"
#include "io/write/json.hpp"
#include "surveys/atlas.hpp"

namespace chomp::explorer {
namespace {

constexpr Box kSmallBoards{12, 16};
// A board costs a probe for each cell, so these bound the time of a request.
constexpr int kPageColumns = 45;
constexpr int kLastColumn = 3600;

std::string to_line(const io::Json& value) {
  std::ostringstream text;
  io::write_json({text}, value);
  return text.str();
}

}  // namespace

Api::Api(Workspace& workspace, std::filesystem::path store)
    : workspace_(workspace),
      store_(std::move(store)),
      small_boards_(workspace.sieve_afresh(kSmallBoards)) {}

std::string Api::position(std::string_view rows) {
  workspace_.open(store_);
  std::ostringstream text;
  io::AnswerWriter({text, io::Format::Json}).write(workspace_.query(io::parse_position(rows)));
  return text.str();
}

std::string Api::atlas(std::string_view from) {
  const auto first = static_cast<int>(io::parse_number(from, "from", 1, kLastColumn));
  workspace_.open(store_);
  Tables tables = workspace_.stored_tables();
  tables.push_back(small_boards_);
  const std::vector<int> widths = solved_widths(tables);
  const int last = std::min(widths.front(), kLastColumn);
  if (first > last) throw InputError("no solved board is wider than " + std::to_string(last));
  const int to = std::min(first + kPageColumns - 1, last);

  io::Json boards = io::Json::array();
  for (const auto& [board, moves] : atlas_of(tables, first, to)) {
    boards.push_back(io::openings_to_json(board, moves));
  }
  return to_line({{"from", first},
                  {"to", to},
                  {"last", last},
                  {"page", kPageColumns},
                  {"widths", widths},
                  {"boards", boards}});
}

std::string error_json(std::string_view cause) {
  return to_line({{"error", cause}});
}

}  // namespace chomp::explorer
