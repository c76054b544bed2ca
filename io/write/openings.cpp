#include "io/write/openings.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "io/write/drawing.hpp"
#include "io/write/json.hpp"

namespace chomp::io {
namespace {

constexpr int kLinesOnPage = 40;
constexpr std::string_view kLatexHead =
    "\\begin{tabular}[t]{rrl}\n\\hline\nRows & Columns & Winning openings \\\\\n\\hline\n";
constexpr std::string_view kLatexFoot = "\\hline\n\\end{tabular}\n";

}  // namespace

OpeningWriter::OpeningWriter(Output output, std::size_t board_width)
    : output_(output),
      records_(output,
               output.format == Format::Text
                   ? std::vector<std::string>{"board", "winning openings (row,col)"}
                   : std::vector<std::string>{"rows", "cols", "bite_row", "bite_col"},
               std::vector(board_width == 0 ? 0 : 1, board_width)) {
  if (output.format == Format::Markdown) {
    output.stream << "| Rows | Columns | Winning openings |\n|---:|---:|---|\n";
  } else if (output.format == Format::Latex) {
    output.stream << kLatexHead;
  }
}

void OpeningWriter::write(Box board, const std::vector<Bite>& moves) {
  const auto list = [&] { return moves.empty() ? "none" : to_string(moves); };
  if (output_.format == Format::Text) {
    records_.write({to_string(board), list()});
  } else if (output_.format == Format::Json) {
    write_json(output_, openings_to_json(board, moves));
  } else if (output_.format == Format::Markdown) {
    output_.stream << fmt::format("| {} | {} | {} |\n", board.rows, board.cols, list());
  } else if (output_.format == Format::Latex) {
    if (lines_ > 0 && lines_ % kLinesOnPage == 0)
      output_.stream << kLatexFoot << '\n' << kLatexHead;
    ++lines_;
    output_.stream << fmt::format(
        "{} & {} & {} \\\\\n", board.rows, board.cols,
        moves.empty() ? list() : "$" + boost::replace_all_copy(list(), " ", "$, $") + "$");
  } else {
    for (const Bite bite : moves) records_.write({board.rows, board.cols, bite.row, bite.col});
  }
}

void OpeningWriter::finish() {
  if (output_.format == Format::Latex) output_.stream << kLatexFoot;
  records_.finish();
}

void write_openings(Output output, const Openings& openings, std::size_t min_moves) {
  OpeningWriter writer(output);
  openings.for_each([&](Box board, const std::vector<Bite>& moves) {
    if (moves.size() >= min_moves) writer.write(board, moves);
  });
  writer.finish();
  if (output.format != Format::Text || !openings.shape().is_box()) return;
  const Box box = openings.shape().bounds();
  if (openings[box].size() < min_moves) return;
  const std::string picture = draw(Position::rectangle(box), openings[box], output.colour);
  if (picture.empty()) return;
  output.stream << fmt::format("\n{}, with the poison X and each winning opening *\n{}",
                               to_string(box), picture);
}

void write_atlas(Output output, const Atlas& atlas) {
  OpeningWriter writer(output);
  for (const auto& [board, moves] : atlas) writer.write(board, moves);
  writer.finish();
}

}  // namespace chomp::io
