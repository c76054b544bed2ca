#include "io/read/named_cells.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "chomp/error.hpp"
#include "io/read/notation.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

using JsonValue = nlohmann::ordered_json;

std::string cell_of(const JsonValue& value) {
  if (value.is_null()) return {};
  if (value.is_string()) return value;
  if (!value.is_array()) return value.dump();
  Cells parts;
  for (const auto& item : value) parts.push_back(item.dump());
  return parts.empty() ? "none" : boost::join(parts, value.front().is_number() ? "," : " ");
}

/// The moves go into one cell, and each other field of theirs into a cell like "move.result".
void add_moves(NamedCells& record, const std::string& name, const JsonValue& moves) {
  std::string bites;
  std::map<std::string, std::string> others;
  for (const auto& move : moves) {
    bites += fmt::format("({},{}) ", move.at("row").dump(), move.at("col").dump());
    for (const auto& [key, value] : move.get_ref<const JsonValue::object_t&>()) {
      if (key != "row" && key != "col") others[key] += cell_of(value) + '/';
    }
  }
  record.add(name, bites);
  for (const auto& [key, cell] : others) record.add(fmt::format("{}.{}", name, key), cell);
}

NamedCells read_json(const Line& line) {
  constexpr int kDeepest = 8;
  std::vector<std::set<std::string>> keys;
  const auto watch = [&](int depth, JsonValue::parse_event_t event, const JsonValue& value) {
    if (depth > kDeepest) throw InputError("the JSON is nested too deeply");
    if (event == JsonValue::parse_event_t::object_start) keys.emplace_back();
    if (event == JsonValue::parse_event_t::object_end) keys.pop_back();
    if (event == JsonValue::parse_event_t::key && !keys.back().insert(value.dump()).second) {
      throw InputError(fmt::format("the field {} appears twice", excerpt(value.dump())));
    }
    return true;
  };
  NamedCells record{line.number};
  try {
    const JsonValue object = JsonValue::parse(line.text, watch);
    for (const auto& [name, value] : object.get_ref<const JsonValue::object_t&>()) {
      const JsonValue list = value.is_array() ? value : JsonValue::array({value});
      if (!list.empty() && list.front().contains("row")) {
        add_moves(record, name, list);
      } else {
        record.add(name, cell_of(value));
      }
    }
  } catch (const JsonValue::exception&) {
    throw InputError(R"(JSON must have one whole object on each line, like {"position":[3,2]})");
  }
  return record;
}

bool is_json(std::string_view line) {
  const std::size_t brace = line.find_first_not_of("[ \t");
  if (brace == std::string_view::npos || line[brace] != '{') return false;
  const std::string_view rest = trim(line.substr(brace + 1));
  return rest.empty() || (rest.starts_with('"') && rest.find(':') != std::string_view::npos);
}

/// What follows `start` on the next line. If that starts otherwise, it is left unread.
std::optional<std::string> take_line(LineReader& input, std::string_view start) {
  std::optional<Line> line = input.next();
  if (line && line->text.starts_with(start)) return line->text.substr(start.size());
  if (line) input.unread(std::move(*line));
  return std::nullopt;
}

/// The parts before and after `mark`. The second is empty if it is not there.
std::pair<std::string, std::string> cut_at(const std::string& text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return {text.substr(0, at), at == std::string::npos ? "" : text.substr(at + mark.size())};
}

/// A drawing says that its stars are the winning moves of `subject`.
void read_drawing(const std::string& subject, LineReader& input, std::vector<NamedCells>& records) {
  const std::optional<std::string> ruler = take_line(input, "     ");
  if (!ruler) return;
  std::vector<int> rows;
  std::string stars;
  while (const auto row = take_line(input, fmt::format("{:>3} ", rows.size() + 1))) {
    const std::string symbols = boost::erase_all_copy(*row, " ");
    if (symbols.find_first_not_of("X#*") != std::string::npos) break;
    rows.push_back(static_cast<int>(symbols.size()));
    for (std::size_t at = 0; (at = symbols.find('*', at)) != std::string::npos;) {
      stars += fmt::format("({},{})", rows.size(), ++at);
    }
  }
  if (ruler->find_first_not_of("0123456789 ") != std::string::npos ||
      rows != parse_position(subject).rows()) {
    throw InputError(fmt::format("the drawing below is not that of {}", excerpt(subject)));
  }
  records.push_back(
      {input.last_number() - rows.size(), {"position", "moves"}, {subject, stars}, true, true});
}

/// `verdict` is like "N, the player to move wins (store)" or "unknown; run chomp solve 9x9".
NamedCells read_answer(std::size_t line, const std::string& position, const std::string& verdict,
                       LineReader& input) {
  NamedCells record{line, {"position"}, {position}, true};
  const auto [label, fate] = cut_at(verdict, ", the player to move ");
  record.add("outcome", fate.empty() ? "unknown" : label);
  const bool is_known_win = take_line(input, "  the first player wins; ").has_value();
  record.add("known_outcome", is_known_win ? "N" : cut_at(fate, " (").first);
  std::string moves;
  std::string results;
  while (const auto bite = take_line(input, "  bite ")) {
    moves += cut_at(*bite, " leaves ").first;
    results += cut_at(*bite, " leaves ").second + '/';
  }
  if (take_line(input, "  there may be more winning moves: ")) record.has_all_moves = false;
  record.add("moves", moves.empty() && !fate.empty() ? "none" : moves);
  record.add("moves.result", results);
  for (const char* const name : {"note", "strategy", "reason"}) {
    if (const auto words = take_line(input, fmt::format("  {}: ", name))) record.add(name, *words);
  }
  return record;
}

NamedCells read_summary(const Line& first, LineReader& input) {
  NamedCells record{first.number};
  record.add("rows", trim(cut_at(first.text, "  ").second));
  for (const std::string name :
       {"cols", "positions", "P-positions", "digest", "seconds", "shape"}) {
    if (const auto value = take_line(input, name + "  ")) record.add(name, trim(*value));
  }
  return record;
}

}  // namespace

std::vector<NamedCells> read_named_cells(const Line& first, LineReader& input) {
  const std::string& text = first.text;
  if (std::ranges::none_of(text, is_letter) && text.find('{') == std::string::npos) return {};
  if (is_json(text)) return {read_json(first)};
  if (text.starts_with("rows  ") && std::ranges::count_if(text, is_letter) == 4) {
    return {read_summary(first, input)};
  }
  std::vector<NamedCells> records;
  const auto [position, verdict] = cut_at(text, ": ");
  if (verdict.starts_with("unknown; ") || verdict.find(", the player to move ") == 1) {
    records.push_back(read_answer(first.number, position, verdict, input));
    read_drawing(position, input, records);
  } else if (text.ends_with(", with the poison X and each winning opening *")) {
    read_drawing(cut_at(text, ", with").first, input, records);
  }
  return records;
}

}  // namespace chomp::io
