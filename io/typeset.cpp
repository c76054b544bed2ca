#include "chomp/io/typeset.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

namespace chomp::io {

void write_markdown(std::ostream& stream, const Openings& table, std::size_t min_moves) {
  stream << "| Rows | Columns | Winning openings |\n|---:|---:|---|\n";
  table.for_each([&](Box board, const std::vector<Bite>& moves) {
    if (moves.size() < min_moves) return;
    stream << fmt::format("| {} | {} | {} |\n", board.rows, board.cols,
                          moves.empty() ? "none" : to_string(moves));
  });
}

void write_latex(std::ostream& stream, const Openings& table, std::size_t min_moves) {
  constexpr int kLinesOnPage = 40;
  constexpr std::string_view kHead =
      "\\begin{tabular}[t]{rrl}\n\\hline\nRows & Columns & Winning openings \\\\\n\\hline\n";
  constexpr std::string_view kFoot = "\\hline\n\\end{tabular}\n";
  stream << kHead;
  int lines = 0;
  table.for_each([&](Box board, const std::vector<Bite>& moves) {
    if (moves.size() < min_moves) return;
    if (lines > 0 && lines % kLinesOnPage == 0) stream << kFoot << '\n' << kHead;
    ++lines;
    const std::string list = "$" + boost::replace_all_copy(to_string(moves), " ", "$, $") + "$";
    stream << fmt::format("{} & {} & {} \\\\\n", board.rows, board.cols,
                          moves.empty() ? "none" : list);
  });
  stream << kFoot;
}

}  // namespace chomp::io
