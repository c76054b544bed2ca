#include "io/read/cells.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <boost/spirit/home/x3.hpp>

#include "io/read/prose.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

/// The grammar of a record in RFC 4180, with any separators, and with spaces allowed around a
/// quoted cell. Returns whether the last cell is quoted and not closed.
bool parse_record(std::string_view line, std::string_view separators, Cells& cells) {
  namespace x3 = boost::spirit::x3;
  bool is_open = false;
  const auto text_of = [](const auto& match) {
    return trim({x3::_attr(match).begin(), x3::_attr(match).end()});
  };
  const auto add_plain = [&](const auto& match) { cells.emplace_back(text_of(match)); };
  const auto add_open = [&](const auto& match) { add_plain(match), is_open = true; };
  const auto add_quoted = [&](const auto& match) {
    const std::string_view text = text_of(match);
    cells.emplace_back(trim(text.substr(1, text.size() - 2)));
    boost::replace_all(cells.back(), "\"\"", "\"");
  };
  const auto separator = x3::char_(std::string(separators));
  const auto spaces = *(x3::lit(' ') - separator);
  const auto opened = spaces >> '"' >> *(x3::lit("\"\"") | ~x3::char_('"'));
  const auto cell = x3::raw[opened >> '"' >> spaces >> &(separator | x3::eoi)][add_quoted] |
                    x3::raw[opened >> x3::eoi][add_open] | x3::raw[*~separator][add_plain];
  x3::parse(line.begin(), line.end(), cell % separator);
  return is_open;
}

/// Takes out each `command`, with the arguments that follow it at once.
void erase_command(std::string& line, std::string_view command) {
  for (std::size_t at = 0; (at = line.find(command, at)) != std::string::npos;) {
    std::size_t end = at + command.size();
    while (end < line.size() && is_letter(line[end])) ++end;
    for (int depth = 0; end < line.size() && (depth > 0 || line[end] == '{' || line[end] == '[');) {
      depth += open_brackets({&line[end++], 1});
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
  // A caption on a line of its own is a comment, unless it says something of a position.
  if (trim(line).starts_with("\\caption") && line.find('&') == std::string::npos)
    return may_hold_claim(line) ? line : "% " + line;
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

}  // namespace

int open_brackets(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, boost::is_any_of("([{")) -
                          std::ranges::count_if(text, boost::is_any_of(")]}")));
}

bool has_open_quote(std::string_view line) {
  Cells cells;
  return line.find('"') != std::string_view::npos && parse_record(line, kDelimiters, cells);
}

Cells split_cells(std::string_view line, std::string_view separators) {
  Cells cells;
  parse_record(line, separators, cells);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

Cells split_row(std::string_view line, char separator) {
  const bool by_spaces = separator == ' ' || separator == kAligned;
  std::string text(line);
  if (separator == kAligned) boost::replace_all(text, "  ", std::string(1, kAligned));
  Cells cells;
  int open = 0;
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

}  // namespace chomp::io
