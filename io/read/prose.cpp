#include "io/read/prose.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <string>
#include <vector>

#include "io/read/cells.hpp"
#include "io/read/notation.hpp"
#include "io/read/statement.hpp"
#include "io/read/text.hpp"

namespace chomp::io {
namespace {

struct Word {
  std::string text;    // Letters and digits, in lower case.
  std::string before;  // What parts it from the word before.
};

std::vector<Word> words_of(std::string_view line) {
  std::string plain = boost::to_lower_copy(std::string(line));
  for (const char* const times : {"\u00d7", "\\times", " by ", " x", "x "})
    boost::replace_all(plain, times, "x");
  boost::replace_all(plain, "\U0001d4a9", "n");  // The script capital.
  std::vector<Word> words(1);
  for (const char c : plain) {
    const bool is_inside = is_letter(c) || is_digit(c);
    if (!is_inside && !words.back().text.empty()) words.emplace_back();
    (is_inside ? words.back().text : words.back().before) += c;
  }
  return words;
}

bool is_number(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, is_digit);
}

/// Two numbers that could be rows of a position, or a move. A date, a time or thousands could not.
bool starts_list(const Word& first, const Word& second) {
  const bool grows =
      std::pair(first.text.size(), first.text) < std::pair(second.text.size(), second.text);
  if (first.before == "-" || first.before == "/" ||
      (grows && first.before.find('(') == std::string::npos))
    return false;
  return is_number(first.text) && is_number(second.text) && second.text.size() < 4 &&
         second.before.find_first_not_of(",;+^ \t") == std::string::npos &&
         (second.text.size() < 3 || second.before != "," || first.text.size() == 3);
}

}  // namespace

bool looks_like_title(std::string_view line) {
  Cells words = split_cells(boost::erase_all_copy(std::string(line), "\""), " \t,;|");
  std::erase(words, "");
  const auto numbers = std::ranges::count_if(words, is_number);
  if (!words.empty() &&
      numbers + std::ranges::count_if(words, is_missing_value) == std::ssize(words)) {
    return false;
  }
  if (std::ranges::none_of(line, is_digit)) return true;
  // A line that is mostly numbers is a position with a bad cell.
  if (2 * numbers > std::ssize(words)) return false;
  // A title starts with a word, or has one after a single number, as in "8x10 results".
  line.remove_prefix(line.find_first_not_of(" \t,;\"([{*=-"));
  if (line.starts_with("\u27e8") || line.starts_with("\u3008")) return false;
  const std::size_t end = line.find_first_of(" \t,;+:");
  if (parse_label(line.substr(0, end)) && std::ranges::count_if(line, is_letter) == 1) return false;
  if (is_letter(line.front()) || static_cast<unsigned char>(line.front()) >= 0x80) return true;
  if (end == std::string_view::npos || line[end] != ' ') return false;
  const std::string_view rest = trim(line.substr(end));
  return rest.size() >= 2 && is_letter(rest[0]) && is_letter(rest[1]) &&
         split_statement(line).subject != line.substr(0, end);
}

bool may_hold_claim(std::string_view line) {
  const std::vector<Word> words = words_of(boost::replace_all_copy(std::string(line), "*", "x"));
  bool has_board = false;
  bool has_number = false;
  bool has_verdict = false;  // One that may stand before the board.
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string& text = word->text;
    const std::string_view last = word == words.begin() ? "" : std::string_view(word[-1].text);
    const bool names_poison =
        is_among(text, "0 1") && text == last && boost::icontains(line, "poison");
    if (word != words.begin() && starts_list(word[-1], *word) && !names_poison) return true;
    const bool is_label =
        is_among(text, "p n") && (word + 1 == words.end() || word[1].text != "positions");
    const bool follows_subject = is_among(last, "is a an") || is_number(last);
    if (has_number && (is_among(text, "wins loses") || (is_label && follows_subject))) return true;
    if (has_board && (is_label || is_among(text, "not is has win won lose lost loss") ||
                      (is_number(text) && text.size() != 4))) {
      return true;
    }
    const std::size_t times = text.find('x');
    has_board |= times != std::string::npos && is_number(text.substr(0, times)) &&
                 is_number(text.substr(times + 1));
    has_number |= is_number(text);
    has_verdict |= is_among(text, "no none wins loses") ||
                   (text == "position" && is_among(last, "p n winning losing"));
  }
  return has_board && has_verdict;
}

bool names_n_positions(std::string_view line) {
  std::string words = " ";
  for (const Word& word : words_of(line)) words += word.text + ' ';
  const auto has = [&](const char* phrase) { return words.find(phrase) != std::string::npos; };
  if (has(" not p pos") || has(" non p pos") || boost::trim_copy(words) == "n") return true;
  const bool has_n = has(" n position") || has(" npositions ") || has(" winning position") ||
                     has(" first player win") || has(" next player win");
  return has_n && !has(" p ") && !has(" losing ");
}

}  // namespace chomp::io
