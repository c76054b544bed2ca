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

Json info_to_json(const StoreInfo& info) {
  Json store{
      {"store", info.path.string()}, {"format_version", info.format}, {"id", info.id},
      {"shards", info.shards},       {"bytes", info.bytes},           {"boxes", Json::array()}};
  for (const auto& [shape, positions, solved, tally] : info.shapes) {
    Json entry{{"rows", shape.rows()},
               {"cols", shape.cols()},
               {"complete", tally.has_value()},
               {"solved_share", solved},
               {"positions", positions},
               {"p_positions", tally ? Json(tally->count) : Json()},
               {"digest", tally ? Json(format_digest(tally->digest)) : Json()}};
    if (!shape.is_box()) entry["shape"] = shape.lengths();
    store[shape.is_box() ? "boxes" : "shapes"].push_back(entry);
  }
  return store;
}

}  // namespace

void write_summary(Output output, const Shape& shape, Tally tally, double seconds,
                   const Fields& further) {
  Fields fields{{"rows", shape.rows()},
                {"cols", shape.cols()},
                {"positions", exact_count(shape.size().value() - 1, output.format)},
                {"p_positions", exact_count(tally.count, output.format)},
                {"digest", format_digest(tally.digest)},
                {"seconds", std::round(seconds * 1000) / 1000}};
  fields.insert(fields.end(), further.begin(), further.end());
  write_record(output, fields);
}

void write_estimate(Output output, const Shape& shape, const Cost& cost, const Fields& further) {
  if (output.format == Format::Text) {
    output.stream << (cost.positions == 0
                          ? fmt::format("{} is solved already\n", to_string(shape))
                          : fmt::format("{} needs {}\n", to_string(shape), format_cost(cost)));
    return;
  }
  const auto size = shape.size();
  Fields fields{{"rows", shape.rows()},
                {"cols", shape.cols()},
                {"positions", size ? exact_count(*size - 1, output.format) : Cell{}},
                {"solved", cost.positions == 0},
                {"estimated_seconds", round_estimate(cost.seconds)},
                {"estimated_memory_bytes", whole(cost.memory_bytes)},
                {"estimated_disk_bytes", whole(cost.disk_bytes)}};
  if (!cost.gpu.empty()) {
    fields.insert(fields.end(),
                  {{"device", cost.gpu}, {"estimated_device_memory_bytes", whole(cost.gpu_bytes)}});
  }
  fields.insert(fields.end(), further.begin(), further.end());
  write_record(output, fields);
}

void write_info(Output output, const StoreInfo& info) {
  if (output.format == Format::Json) return write_json(output, info_to_json(info));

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
  const bool has_shapes = !info.shapes.empty() && !info.shapes.back().shape.is_box();
  if (has_shapes) columns.emplace_back("shape");
  RecordWriter writer(output, columns);
  for (const auto& [shape, positions, solved, tally] : info.shapes) {
    std::vector<Cell> cells{shape.rows(), shape.cols(), tally.has_value(), positions, {}, {}};
    if (tally) {
      cells[4] = tally->count;
      cells[5] = format_digest(tally->digest);
    }
    if (text) {
      cells[2] = tally ? "yes" : fmt::format("no, {}%", std::floor(100 * solved));
    } else {
      cells.insert(cells.end(), {solved, info.format, info.bytes});
    }
    if (has_shapes) cells.emplace_back(shape.is_box() ? "" : to_string(shape));
    writer.write(cells);
  }
  writer.finish();
}

}  // namespace chomp::io
