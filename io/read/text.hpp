// Small pieces of text handling that the readers and writers share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chomp::io {

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

inline bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// `list` has words with spaces between them.
bool is_among(std::string_view word, std::string_view list);

/// Without spaces and tabs at either end.
std::string_view trim(std::string_view text);

/// Users' text, made safe to show within one line: shortened, and with control characters replaced.
std::string excerpt(std::string_view text);

/// Reads a decimal number from `min` to `max`. `what` names it in the InputError.
std::uint64_t parse_number(std::string_view text, std::string_view what, std::uint64_t min,
                           std::uint64_t max);

/// The place of `text` among `names`, in any letter case. `what` names it in the InputError.
int parse_choice(std::string_view text, std::string_view what,
                 const std::vector<std::string>& names);

/// Reads a count in a table, such as "3377", "3,377" or "3377.0". `what` names it in the
/// InputError.
std::uint64_t parse_value(std::string_view cell, std::string_view what);

/// Reads a number of bytes such as "4G", "512MiB" or "1.5g". The units are powers of 1,024.
std::uint64_t parse_size(std::string_view text);

/// Reads "6-14", or "11" for 11-11. Both ends are as for parse_number().
std::pair<std::uint64_t, std::uint64_t> parse_range(std::string_view text, std::string_view what,
                                                    std::uint64_t min, std::uint64_t max);

/// Reads a large number such as "2000000" or "2e9".
double parse_count(std::string_view text);

/// Reads a time such as "90s", "45min", "1.5h" or "2d". A bare number is seconds.
double parse_seconds(std::string_view text);

/// Whether a cell is a spreadsheet's error, such as #N/A or #DIV/0!, or a program's NaN or NULL.
bool is_missing_value(std::string_view cell);

/// Whether `text` starts with a comment. An error cell is none: dropping it would silently leave
/// other data.
bool starts_comment(std::string_view text);

/// Removes a comment that follows the data. Returns whether there was one.
bool cut_comment(std::string& text);

}  // namespace chomp::io
