// A line of a table with no header, cut into what it is about and what it says of that:
//
//     4,2,2,P      P: (4,2,2)      5,3,1 N (1,5)      8x10: (4,9) (5,6)      1x1 none
#pragma once

#include <string>
#include <string_view>

namespace chomp::io {

struct Statement {
  std::string subject;
  std::string label{};
  std::string moves{};
};

Statement split_statement(std::string_view line);

/// Takes the last word off `text`, with the separator before it. What is in brackets is one word.
std::string_view pop_word(std::string_view& text);

}  // namespace chomp::io
