#include "io/read/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <iostream>
#include <system_error>
#include <utility>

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

}  // namespace chomp::io
