#include "io/write/sequences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/write/json.hpp"

namespace chomp::io {

PeriodWriter::PeriodWriter(Output output, bool only_third_row)
    : output_(output),
      only_third_row_(only_third_row),
      first_column_(only_third_row ? "third_row" : "lower_rows"),
      records_(output, output.format == Format::Bfile
                           ? std::vector<std::string>{first_column_, "period"}
                           : std::vector<std::string>{first_column_, "period", "start", "end",
                                                      "excesses"}) {}

void PeriodWriter::write(const Period& period) {
  const auto& [rows, length, start, end, excesses] = period;
  const int third = rows.empty() ? 0 : rows.front();
  if (output_.format == Format::Json) {
    write_json(output_, {{first_column_, only_third_row_ ? Json(third) : Json(rows)},
                         {"period", length},
                         {"start", start ? Json(*start) : Json()},
                         {"end", end ? Json(*end) : Json()},
                         {"excesses", excesses}});
  } else if (output_.format == Format::Bfile) {
    records_.write({third, length});
  } else {
    records_.write({rows.size() < 2 ? Cell(third) : rows, length, start ? *start : Cell{},
                    end ? *end : Cell{}, fmt::to_string(fmt::join(excesses, " "))});
  }
}

void write_grid(Output output, const BoardGrid<std::uint64_t>& grid, const std::string& column,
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

CellCountWriter::CellCountWriter(Output output)
    : output_(output), records_(output, {"cells", "positions", "p_positions"}, {5, 17}) {}

void CellCountWriter::write(const CellCount& count) {
  const auto [cells, positions, p_positions] = count;
  records_.write(output_.format == Format::Bfile
                     ? std::vector<Cell>{cells, p_positions}
                     : std::vector<Cell>{cells, positions, p_positions});
  output_.stream.flush();
}

void write_move_counts(Output output, const std::vector<MoveCount>& counts, bool by_cells) {
  const std::vector<std::string> names{"cells", "winning_moves", "positions", "example"};
  const int skipped = by_cells ? 0 : 1;
  RecordWriter writer(output, {names.begin() + skipped, names.end()});
  for (const auto& [cells, moves, positions, example] : counts) {
    const std::vector<Cell> line{cells, moves, positions, example.rows()};
    writer.write({line.begin() + skipped, line.end()});
  }
  writer.finish();
}

void write_sequence(Output output, const std::vector<std::uint64_t>& terms) {
  RecordWriter writer(output, {"n", "value"});
  for (int n = 0; n < std::ssize(terms); ++n) writer.write({n, terms[n]});
  writer.finish();
}

}  // namespace chomp::io
