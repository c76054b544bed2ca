#include "io/read/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cerrno>
#include <iostream>
#include <system_error>
#include <utility>
#include <vector>

#include "chomp/error.hpp"
#include "io/read/text.hpp"

namespace chomp::io {

void Line::require_whole() const {
  if (too_long)
    throw InputError(fmt::format("the line is past the limit of {} bytes", kMaxLineBytes));
}

LineReader::LineReader(const std::string& path) : input_(path == "-" ? std::cin : file_) {
  if (path == "-") return;
  file_.open(path, std::ios::binary);
  if (!file_) {
    const std::string cause = std::generic_category().message(errno);
    throw StoreError(fmt::format("cannot open {}: {}", path, cause));
  }
}

Line LineReader::read_line() {
  Line line{lines_ + 1, {}};
  std::streambuf& bytes = *input_.rdbuf();
  for (int c = bytes.sbumpc(); c != std::streambuf::traits_type::eof(); c = bytes.sbumpc()) {
    if (std::exchange(after_return_, c == '\r') && c == '\n') continue;
    if (c == '\0') {
      throw InputError(fmt::format("line {} is not UTF-8 text: save the file as UTF-8 CSV or text",
                                   line.number));
    }
    if (c == '\n' || c == '\r') {
      if (!std::exchange(skipping_, false)) break;
    } else if (!skipping_) {
      line.text.push_back(static_cast<char>(c));
      if (line.text.size() > kMaxLineBytes) {
        line.too_long = skipping_ = true;
        break;
      }
    }
  }
  ++lines_;
  return line;
}

std::optional<Line> LineReader::next() {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  try {
    while (input_.rdbuf()->sgetc() != std::streambuf::traits_type::eof()) {
      Line line = read_line();
      std::string& text = line.text;
      if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
      // A spreadsheet may have put a comment in quotes.
      const std::size_t first = text.find_first_not_of(" \t,;\"\x1a");
      const std::string_view start = std::string_view(text).substr(std::min(first, text.size()));
      if (start.empty() ? line.too_long : !starts_comment(start) && !start.starts_with("```")) {
        return line;
      }
    }
  } catch (const std::ios_base::failure& failure) {
    throw StoreError(fmt::format("cannot read the input: {}", failure.code().message()));
  }
  return std::nullopt;
}

void cut_comment(Line& line) {
  const std::size_t mark = line.text.find('#');
  if (mark == std::string::npos || !starts_comment(std::string_view(line.text).substr(mark)))
    return;
  line.text.resize(mark > 0 && line.text[mark - 1] == '"' ? mark - 1 : mark);
  line.too_long = false;
}

bool looks_like_title(std::string_view line) {
  if (std::none_of(line.begin(), line.end(), is_digit)) return true;
  // A line that is mostly numbers is a position with a bad cell.
  std::vector<std::string> words;
  boost::split(words, line, boost::is_any_of(" \t,;\""));
  std::erase(words, "");
  const auto numbers = std::count_if(words.begin(), words.end(), [](const std::string& word) {
    return std::all_of(word.begin(), word.end(), is_digit);
  });
  if (2 * numbers > std::ssize(words)) return false;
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
  while (auto line = input.next()) {
    cut_comment(*line);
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
