#include "io/write/openings.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "io/write/drawing.hpp"
#include "io/write/json.hpp"

namespace chomp::io {
namespace {

class OpeningWriter {
 public:
  explicit OpeningWriter(Output output)
      : output_(output),
        records_(output, output.format == Format::Text
                             ? std::vector<std::string>{"board", "winning openings (row,col)"}
                             : std::vector<std::string>{"rows", "cols", "bite_row", "bite_col"}) {}

  void write(Box board, const std::vector<Bite>& moves) {
    if (output_.format == Format::Text) {
      records_.write({to_string(board), moves.empty() ? "none" : to_string(moves)});
    } else if (output_.format == Format::Json) {
      write_json(output_, openings_to_json(board, moves));
    } else {
      for (const Bite bite : moves) records_.write({board.rows, board.cols, bite.row, bite.col});
    }
  }
  void finish() { records_.finish(); }

 private:
  Output output_;
  RecordWriter records_;
};

void write_markdown(std::ostream& stream, const Openings& openings, std::size_t min_moves) {
  stream << "| Rows | Columns | Winning openings |\n|---:|---:|---|\n";
  openings.for_each([&](Box board, const std::vector<Bite>& moves) {
    if (moves.size() < min_moves) return;
    stream << fmt::format("| {} | {} | {} |\n", board.rows, board.cols,
                          moves.empty() ? "none" : to_string(moves));
  });
}

void write_latex(std::ostream& stream, const Openings& openings, std::size_t min_moves) {
  constexpr int kLinesOnPage = 40;
  constexpr std::string_view kHead =
      "\\begin{tabular}[t]{rrl}\n\\hline\nRows & Columns & Winning openings \\\\\n\\hline\n";
  constexpr std::string_view kFoot = "\\hline\n\\end{tabular}\n";
  stream << kHead;
  int lines = 0;
  openings.for_each([&](Box board, const std::vector<Bite>& moves) {
    if (moves.size() < min_moves) return;
    if (lines > 0 && lines % kLinesOnPage == 0) stream << kFoot << '\n' << kHead;
    ++lines;
    const std::string list = "$" + boost::replace_all_copy(to_string(moves), " ", "$, $") + "$";
    stream << fmt::format("{} & {} & {} \\\\\n", board.rows, board.cols,
                          moves.empty() ? "none" : list);
  });
  stream << kFoot;
}

}  // namespace

void write_openings(Output output, const Openings& openings, std::size_t min_moves) {
  if (output.format == Format::Markdown) return write_markdown(output.stream, openings, min_moves);
  if (output.format == Format::Latex) return write_latex(output.stream, openings, min_moves);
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

void write_three_row_openings(Output output, const std::vector<std::vector<Bite>>& openings) {
  OpeningWriter writer(output);
  for (int n = 1; n < std::ssize(openings); ++n) writer.write({3, n}, openings[n]);
  writer.finish();
}

}  // namespace chomp::io
