#include "io/read/statement.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "io/read/cells.hpp"
#include "io/read/notation.hpp"

namespace chomp::io {
namespace {

constexpr std::string_view kWordEnds = " ,:=\t";

void drop_word_ends(std::string_view& text) {
  text = text.substr(0, text.find_last_not_of(kWordEnds) + 1);
}

}  // namespace

std::string_view pop_word(std::string_view& text) {
  drop_word_ends(text);
  std::size_t start = text.size();
  for (int depth = 0;
       start > 0 && (depth > 0 || kWordEnds.find(text[start - 1]) == std::string::npos);) {
    const char last = text[--start];
    depth +=
        static_cast<int>(last == ')' || last == ']') - static_cast<int>(last == '(' || last == '[');
    if (depth == 0 && (last == '(' || last == '[')) break;
  }
  const std::string_view word = text.substr(start);
  text.remove_suffix(word.size());
  drop_word_ends(text);
  return word;
}

Statement split_statement(std::string_view line) {
  const char separator = separator_of(line);
  std::string plain = separator == ' ' ? boost::erase_all_copy(std::string(line), "\"")
                                       : boost::join(split_row(line, separator), "\t");
  boost::trim_if(plain, boost::is_any_of(" ;"));
  for (const char* const phrase : {"no winning move", "no winning opening", "no move"}) {
    for (const char* const ending : {"s", ""}) {
      if (boost::iends_with(plain, std::string(phrase) + ending)) {
        boost::ireplace_last(plain, std::string(phrase) + ending, "none");
      }
    }
  }
  std::string_view rest = plain;
  Statement statement;
  if (const std::size_t end = rest.find_first_of(kWordEnds);
      end != std::string_view::npos && parse_label(rest.substr(0, end))) {
    statement.label = rest.substr(0, end);
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(kWordEnds, end)));
  }
  while (true) {
    std::string_view before = rest;
    const std::string_view word = pop_word(before);
    if (before.empty()) break;
    if (statement.label.empty() && parse_label(word)) {
      statement.label = word;
    } else if (word.ends_with(')') || word.ends_with(']') || boost::iequals(word, "none")) {
      statement.moves = boost::trim_copy(std::string(word) + ' ' + statement.moves);
    } else if (word != "and" || statement.moves.empty()) {
      break;
    }
    rest = before;
  }
  statement.subject = rest;
  return statement;
}

}  // namespace chomp::io
