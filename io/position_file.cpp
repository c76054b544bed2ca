#include "chomp/io/position_file.hpp"

#include <algorithm>

#include "chomp/io/text.hpp"
#include "chomp/solver/error.hpp"

namespace chomp::io {

bool looks_like_title(std::string_view line) {
  if (std::none_of(line.begin(), line.end(), is_digit)) return true;
  // A title starts with a word, or has one after a single number, as in "8x10 results".
  line.remove_prefix(line.find_first_not_of(" \t,;\"([{*=-"));
  if (is_letter(line.front()) || static_cast<unsigned char>(line.front()) >= 0x80) return true;
  const std::size_t end = line.find_first_of(" \t,;+");
  if (end == std::string_view::npos || line[end] != ' ') return false;
  const std::string_view rest = trim(line.substr(end));
  return rest.size() >= 2 && is_letter(rest[0]) && is_letter(rest[1]);
}

void read_position_lines(LineReader& input, const std::function<void(const Line&)>& title,
                         const std::function<void(const Line&)>& position) {
  bool any_title = false;
  bool any_position = false;
  while (const auto line = input.next()) {
    if (!any_position && !line->too_long && looks_like_title(line->text)) {
      any_title = true;
      title(*line);
    } else {
      any_position = true;
      position(*line);
    }
  }
  if (any_title && !any_position) {
    throw InputError("the file has no position: write one a line, like 10,10,8");
  }
}

}  // namespace chomp::io
