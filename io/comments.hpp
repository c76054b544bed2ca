#pragma once

#include <string_view>

namespace chomp::io {

/// Whether `text` starts with a comment. A spreadsheet's error cell, such as #N/A or #DIV/0!, is
/// none: dropping it would silently leave other data.
inline bool starts_comment(std::string_view text) {
  if (!text.starts_with('#') || text.starts_with("#N/A")) return false;
  const std::size_t end = text.find_first_not_of("#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0_");
  return end == std::string_view::npos || end < 4 || (text[end] != '!' && text[end] != '?');
}

}  // namespace chomp::io
