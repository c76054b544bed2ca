// Small pieces of text handling that the readers and writers share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace chomp::io {

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

inline bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Without spaces and tabs at either end.
std::string_view trim(std::string_view text);

/// Users' text, made safe to show within one line: shortened, and with control characters replaced.
std::string excerpt(std::string_view text);

/// Reads a decimal number from `min` to `max`. `what` names it in the InputError.
std::uint64_t parse_number(std::string_view text, std::string_view what, std::uint64_t min,
                           std::uint64_t max);

/// Reads a number of bytes such as "4G", "512MiB" or "1.5g". The units are powers of 1,024.
std::uint64_t parse_size(std::string_view text);

/// Whether `text` starts with a comment. A spreadsheet's error cell, such as #N/A or #DIV/0!, is
/// none: dropping it would silently leave other data.
inline bool starts_comment(std::string_view text) {
  if (!text.starts_with('#') || text.starts_with("#N/A")) return false;
  const std::size_t end = text.find_first_not_of("#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0_");
  return end == std::string_view::npos || end < 4 || (text[end] != '!' && text[end] != '?');
}

}  // namespace chomp::io
