#include "io/read/column_choice.hpp"

#include <algorithm>
#include <tuple>

#include "chomp/error.hpp"
#include "chomp/position.hpp"
#include "io/read/column_names.hpp"
#include "io/read/prose.hpp"
#include "io/read/text.hpp"

namespace chomp::io {

ColumnChoice::ColumnChoice(std::string_view text) {
  for (const std::string& item : split_cells(text, ",")) {
    Range& range = ranges_.emplace_back();
    if (item.find_first_not_of("0123456789- ") != std::string::npos) {
      range.name = key_of(item);
      if (range.name.empty()) throw InputError("give that column by its number in --columns");
    } else {
      const std::string closed = item.ends_with('-') ? item + std::to_string(kMaxSide) : item;
      std::tie(range.first, range.last) = parse_range(closed, "a column of --columns", 1, kMaxSide);
    }
  }
  if (ranges_.empty()) throw InputError("--columns needs names or numbers, like a,b,c or 2-4");
}

bool ColumnChoice::needs_header() const {
  return std::ranges::any_of(ranges_, [](const Range& range) { return range.first == 0; });
}

bool ColumnChoice::takes_header(std::string_view line) {
  const auto is_named = [](const Range& range) { return !range.name.empty(); };
  if (std::ranges::none_of(ranges_, is_named)) return false;
  for (const char separator : {separator_of(line), kAligned}) {
    Cells keys = split_row(line, separator);
    std::ranges::transform(keys, keys.begin(), key_of);
    const auto is_there = [&](const Range& range) {
      return !is_named(range) || std::ranges::count(keys, range.name) == 1;
    };
    if (!std::ranges::all_of(ranges_, is_there)) continue;
    for (Range& range : ranges_) {
      if (!is_named(range)) continue;
      range.first = range.last = 1 + (std::ranges::find(keys, range.name) - keys.begin());
    }
    separator_ = separator;
    columns_ = keys.size();
    return true;
  }
  return false;
}

bool ColumnChoice::fits(std::string_view line) const {
  return columns_ == 0 || split_row(line, separator_).size() <= columns_;
}

bool ColumnChoice::finds_empty_cells(std::string_view line) const {
  if (needs_header() || !fits(line) || !pick(line).empty()) return false;
  const char separator = separator_ != 0 ? separator_ : separator_of(line);
  const std::size_t cells = split_row(std::string(line) + separator + '.', separator).size() - 1;
  return separator != ' ' && cells >= ranges_.front().first;
}

bool ColumnChoice::finds_number(std::string_view line) const {
  return std::ranges::min(ranges_, {}, &Range::first).first > 1 && fits(line) &&
         !looks_like_title(pick(line));
}

std::string ColumnChoice::pick(std::string_view line) const {
  const Cells cells = split_row(line, separator_ != 0 ? separator_ : separator_of(line));
  if (!fits(line)) {
    throw InputError(
        "there are more cells than the header has names: give --columns by number, like 2-");
  }
  std::string picked;
  for (const auto& [name, first, last] : ranges_) {
    for (std::size_t column = first; column <= std::min(last, std::max(first, cells.size()));
         ++column) {
      (picked += column <= cells.size() ? cells[column - 1] : "") += '\t';
    }
  }
  return picked.erase(picked.find_last_not_of('\t') + 1);
}

}  // namespace chomp::io
