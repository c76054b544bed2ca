#include "io/read/lines.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <iostream>
#include <string_view>
#include <system_error>
#include <utility>

#include "chomp/error.hpp"

namespace chomp::io {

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
  if (!unread_.empty()) {
    Line line = std::move(unread_.back());
    unread_.pop_back();
    return line;
  }
  try {
    if (input_.rdbuf()->sgetc() == std::streambuf::traits_type::eof()) return std::nullopt;
    Line line = read_line();
    if (line.text.starts_with(kByteOrderMark)) line.text.erase(0, kByteOrderMark.size());
    return line;
  } catch (const std::ios_base::failure& failure) {
    throw StoreError(fmt::format("cannot read the input: {}", failure.code().message()));
  }
}

}  // namespace chomp::io
