#include "chomp/io/results.hpp"

#include <fmt/format.h>

#include <cmath>

#include "chomp/analysis/units.hpp"
#include "chomp/io/drawing.hpp"
#include "chomp/io/json.hpp"
#include "chomp/io/records.hpp"
#include "chomp/io/typeset.hpp"

namespace chomp::io {
namespace {

/// A count for JSON, where readers lose digits past 2^53.
Cell exact_count(std::uint64_t count, Format format) {
  if (format == Format::Json && count > std::uint64_t{1} << 53U) return std::to_string(count);
  return count;
}

Cell whole(double estimate) {
  if (estimate < 0x1p53) return static_cast<std::uint64_t>(round_estimate(estimate));
  return round_estimate(estimate);
}

}  // namespace

double round_estimate(double value) {
  return std::strtod(fmt::format("{:.3g}", value).c_str(), nullptr);
}

void write_summary(Output output, Box box, Tally tally, double seconds, const Fields& further) {
  Fields fields{{"rows", box.rows},
                {"cols", box.cols},
                {"positions", exact_count(box_size(box).value() - 1, output.format)},
                {"p_positions", exact_count(tally.count, output.format)},
                {"digest", format_digest(tally.digest)},
                {"seconds", std::round(seconds * 1000) / 1000}};
  fields.insert(fields.end(), further.begin(), further.end());
  write_record(output, fields);
}

void write_estimate(Output output, Box box, const Estimate& cost) {
  if (output.format == Format::Text) {
    output.stream << (cost.positions == 0
                          ? fmt::format("{} is solved already\n", to_string(box))
                          : fmt::format("{} needs {}\n", to_string(box), format_cost(cost)));
    return;
  }
  const auto size = box_size(box);
  write_record(output, {{"rows", box.rows},
                        {"cols", box.cols},
                        {"positions", size ? exact_count(*size - 1, output.format) : Cell{}},
                        {"solved", cost.positions == 0},
                        {"estimated_seconds", round_estimate(cost.seconds)},
                        {"estimated_memory_bytes", whole(cost.memory_bytes)},
                        {"estimated_disk_bytes", whole(cost.disk_bytes)}});
}

OpeningWriter::OpeningWriter(Output output)
    : output_(output),
      table_(output, output.format == Format::Text
                         ? std::vector<std::string>{"board", "winning openings (row,col)"}
                         : std::vector<std::string>{"rows", "cols", "bite_row", "bite_col"}) {}

void OpeningWriter::write(Box board, const std::vector<Bite>& moves) {
  if (output_.format == Format::Text) {
    table_.write({to_string(board), moves.empty() ? "none" : to_string(moves)});
  } else if (output_.format == Format::Json) {
    write_json(output_, openings_to_json(board, moves));
  } else {
    for (const Bite bite : moves) table_.write({board.rows, board.cols, bite.row, bite.col});
  }
}

void write_openings(Output output, const Openings& table, std::size_t min_moves) {
  if (output.format == Format::Markdown) return write_markdown(output.stream, table, min_moves);
  if (output.format == Format::Latex) return write_latex(output.stream, table, min_moves);
  OpeningWriter writer(output);
  table.for_each([&](Box board, const std::vector<Bite>& moves) {
    if (moves.size() >= min_moves) writer.write(board, moves);
  });
  writer.finish();
  const Box box = table.box();
  if (output.format != Format::Text || table[box].size() < min_moves) return;
  const std::string picture = draw(Position::rectangle(box), table[box], output.colour);
  if (picture.empty()) return;
  output.stream << fmt::format("\n{}, with the poison X and each winning opening *\n{}",
                               to_string(box), picture);
}

void write_grid(Output output, const BoardGrid<std::uint64_t>& grid, const std::string& column,
                bool squares) {
  RecordWriter writer(output, {"rows", "cols", column});
  grid.for_each([&](Box board, std::uint64_t value) {
    const bool in_sequence = board.rows == (squares ? board.cols : grid.box().rows);
    if (in_sequence || !(squares || output.format == Format::Bfile)) {
      writer.write({board.rows, board.cols, value});
    }
  });
  writer.finish();
}

void write_info(Output output, const StoreInfo& info) {
  if (output.format == Format::Json) {
    Json boxes = Json::array();
    for (const auto& [box, positions, solved, tally] : info.boxes) {
      boxes.push_back({{"rows", box.rows},
                       {"cols", box.cols},
                       {"complete", tally.has_value()},
                       {"solved_share", solved},
                       {"positions", positions},
                       {"p_positions", tally ? Json(tally->count) : Json()},
                       {"digest", tally ? Json(format_digest(tally->digest)) : Json()}});
    }
    return write_json(output, {{"store", info.path.string()},
                               {"format_version", info.format},
                               {"id", info.id},
                               {"shards", info.shards},
                               {"bytes", info.bytes},
                               {"boxes", boxes}});
  }

  const bool text = output.format == Format::Text;
  std::vector<std::string> columns{"rows",      "cols",        "complete",
                                   "positions", "p_positions", "digest"};
  if (text) {
    write_record(output, {{"store", info.path.string()},
                          {"format_version", info.format},
                          {"shards", info.shards},
                          {"size", format_bytes(static_cast<double>(info.bytes))}});
    output.stream << '\n';
  } else {
    columns.insert(columns.end(), {"solved_share", "format_version", "store_bytes"});
  }
  RecordWriter writer(output, columns);
  for (const auto& [box, positions, solved, tally] : info.boxes) {
    std::vector<Cell> cells{box.rows, box.cols, tally.has_value(), positions, {}, {}};
    if (tally) {
      cells[4] = tally->count;
      cells[5] = format_digest(tally->digest);
    }
    if (text) {
      cells[2] = tally ? "yes" : fmt::format("no, {}%", std::floor(100 * solved));
    } else {
      cells.insert(cells.end(), {solved, info.format, info.bytes});
    }
    writer.write(cells);
  }
  writer.finish();
}

}  // namespace chomp::io
