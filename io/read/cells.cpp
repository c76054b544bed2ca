#include "io/read/cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <boost/tokenizer.hpp>
#include <nlohmann/json.hpp>

#include "chomp/error.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

std::ptrdiff_t open_brackets(std::string_view text) {
  return std::ranges::count_if(text, boost::is_any_of("([{")) -
         std::ranges::count_if(text, boost::is_any_of(")]}"));
}

/// Takes out each `command`, with the arguments that follow it at once.
void erase_command(std::string& line, std::string_view command) {
  for (std::size_t at = 0; (at = line.find(command, at)) != std::string::npos;) {
    std::size_t end = at + command.size();
    while (end < line.size() && is_letter(line[end])) ++end;
    for (int depth = 0; end < line.size() && (depth > 0 || line[end] == '{' || line[end] == '[');) {
      depth += static_cast<int>(open_brackets({&line[end++], 1}));
    }
    line.replace(at, end - at, end - at, ' ');
  }
}

/// "\textbf{3}" becomes "3", with spaces around it.
void erase_font(std::string& line, std::string_view opening) {
  for (std::size_t at = 0; (at = line.find(opening, at)) != std::string::npos;) {
    line.replace(at, opening.size(), opening.size(), ' ');
    at = line.find('}', at);
    if (at != std::string::npos) line[at] = ' ';
  }
}

std::string without_latex(std::string line) {
  for (const char* const command :
       {"\\begin", "\\end", "\\caption", "\\label", "\\centering", "\\hline", "\\cline",
        "\\toprule", "\\midrule", "\\bottomrule"}) {
    erase_command(line, command);
  }
  const std::size_t end = line.rfind("\\\\");
  const std::string_view after =
      end == std::string::npos ? "?" : trim(std::string_view(line).substr(end + 2));
  const bool has_end = after.empty() || after.starts_with('%') ||
                       (after.starts_with('[') && std::ranges::any_of(after, is_letter));
  // The last row of a table needs no \\, but an ampersand may also stand in a note.
  if (!has_end && std::ranges::any_of(line, is_letter) && line.find('$') == std::string::npos)
    return line;
  if (has_end) line.erase(end);
  for (const char* const font : {"\\textbf{", "\\mathbf{", "\\mathcal{", "\\mathrm{", "\\text{"})
    erase_font(line, font);
  std::erase(line, '$');
  std::ranges::replace(line, '&', '\t');
  return line;
}

std::string cell_of(const nlohmann::ordered_json& value) {
  if (value.is_null()) return {};
  if (value.is_string()) return value;
  if (!value.is_array()) return value.dump();
  Cells parts;
  for (const auto& item : value) {
    parts.push_back(item.is_object()
                        ? fmt::format("({},{})", item.at("row").dump(), item.at("col").dump())
                        : item.dump());
  }
  return parts.empty() ? "none" : boost::join(parts, value.front().is_number() ? "," : " ");
}

}  // namespace

bool has_open_quote(std::string_view line) {
  return std::ranges::count(line, '"') % 2 != 0;
}

Cells split_cells(std::string_view line, std::string_view separators) {
  if (has_open_quote(line)) throw InputError("a quotation mark is not closed");
  // The tokenizer drops every quotation mark, and must not join the digits on either side of one.
  const std::string text = boost::replace_all_copy(std::string(line), "\"", "\" ");
  const boost::escaped_list_separator<char> syntax("", std::string(separators), "\"");
  Cells cells;
  for (const std::string& cell : boost::tokenizer(text, syntax)) cells.emplace_back(trim(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

Cells split_row(std::string_view line, char separator) {
  const bool by_spaces = separator == ' ' || separator == kAligned;
  std::string text(line);
  if (separator == kAligned) boost::replace_all(text, "  ", std::string(1, kAligned));
  Cells cells;
  std::ptrdiff_t open = 0;
  const Cells parts = split_cells(text, {&separator, 1});
  // Tabs never stand within a position, and a lone bracket in a note must not swallow the row.
  const bool groups = separator != '\t' && open_brackets(line) == 0;
  for (const std::string& part : parts) {
    if (open > 0) {
      (cells.back() += by_spaces ? ' ' : separator) += part;
    } else if (!by_spaces || !part.empty()) {
      cells.push_back(part);
    }
    if (groups) open += open_brackets(part);
  }
  return cells;
}

char separator_of(std::string_view line) {
  for (const char separator : {'\t', ';', '|', ','}) {
    if (line.find(separator) == std::string_view::npos) continue;
    const Cells cells = split_row(line, separator);
    if (cells.size() > 1 || line.ends_with(separator)) return separator;
  }
  return ' ';
}

std::string without_markup(std::string line) {
  const std::string_view start = trim(line);
  if (start.starts_with('|')) {
    if (start.find_first_not_of("|-:+= ") == std::string_view::npos) return {};
    line = std::string(start.substr(1));
    boost::erase_all(line, "**");
    std::erase(line, '`');
    std::ranges::replace(line, '|', '\t');
    return line;
  }
  if (start.starts_with("```")) return {};
  if (line.find('\\') == std::string::npos && line.find(" & ") == std::string::npos) return line;
  return without_latex(std::move(line));
}

std::pair<Cells, Cells> split_json(const std::string& line) {
  constexpr int kDeepest = 8;
  using Json = nlohmann::ordered_json;
  std::pair<Cells, Cells> cells;
  try {
    const Json object = Json::parse(line, [](int depth, Json::parse_event_t, const Json&) {
      return depth <= kDeepest ? true : throw InputError("the JSON is nested too deeply");
    });
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
      cells.first.push_back(name);
      cells.second.push_back(cell_of(value));
    }
  } catch (const Json::exception&) {
    throw InputError(R"(JSON must have one whole object on each line, like {"position":[3,2]})");
  }
  return cells;
}

}  // namespace chomp::io
