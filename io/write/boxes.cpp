#include "io/write/boxes.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/write/json.hpp"
#include "solver/core/units.hpp"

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

void write_estimate(Output output, Box box, const Cost& cost) {
  if (output.format == Format::Text) {
    output.stream << (cost.positions == 0
                          ? fmt::format("{} is solved already\n", to_string(box))
                          : fmt::format("{} needs {}\n", to_string(box), format_cost(cost)));
    return;
  }
  const auto size = box_size(box);
  Fields fields{{"rows", box.rows},
                {"cols", box.cols},
                {"positions", size ? exact_count(*size - 1, output.format) : Cell{}},
                {"solved", cost.positions == 0},
                {"estimated_seconds", round_estimate(cost.seconds)},
                {"estimated_memory_bytes", whole(cost.memory_bytes)},
                {"estimated_disk_bytes", whole(cost.disk_bytes)}};
  if (!cost.gpu.empty()) {
    fields.insert(fields.end(),
                  {{"device", cost.gpu}, {"estimated_device_memory_bytes", whole(cost.gpu_bytes)}});
  }
  write_record(output, fields);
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
