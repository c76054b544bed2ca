#include "io/write/sequences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/write/json.hpp"

namespace chomp::io {

ThirdRowWriter::ThirdRowWriter(Output output)
    : output_(output),
      records_(output,
               output.format == Format::Bfile
                   ? std::vector<std::string>{"third_row", "period"}
                   : std::vector<std::string>{"third_row", "period", "start", "end", "excesses"}) {}

void ThirdRowWriter::write(const ThirdRow& row) {
  const bool ends = row.period == 0;
  const std::vector<int> cycle(row.excesses.end() - row.period, row.excesses.end());
  if (output_.format == Format::Json) {
    write_json(output_, {{"third_row", row.length},
                         {"period", row.period},
                         {"start", ends ? Json() : Json(row.start)},
                         {"end", ends ? Json(row.start) : Json()},
                         {"excesses", cycle}});
  } else if (output_.format == Format::Bfile) {
    records_.write({row.length, row.period});
  } else {
    records_.write({row.length, row.period, ends ? Cell{} : row.start, ends ? row.start : Cell{},
                    fmt::to_string(fmt::join(cycle, " "))});
  }
}

void write_grid(Output output, const Boards<std::uint64_t>& grid, const std::string& column,
                bool squares) {
  RecordWriter writer(output, {"rows", "cols", column});
  grid.for_each([&](Box board, std::uint64_t value) {
    const bool in_sequence = board.rows == (squares ? board.cols : grid.shape().rows());
    if (in_sequence || !(squares || output.format == Format::Bfile)) {
      writer.write({board.rows, board.cols, value});
    }
  });
  writer.finish();
}

void write_sequence(Output output, const std::vector<std::uint64_t>& terms) {
  RecordWriter writer(output, {"n", "value"});
  for (int n = 0; n < std::ssize(terms); ++n) writer.write({n, terms[n]});
  writer.finish();
}

}  // namespace chomp::io
