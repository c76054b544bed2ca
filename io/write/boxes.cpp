#include "io/write/boxes.hpp"

#include <fmt/format.h>

#include <cmath>

#include "chomp/units.hpp"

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

void write_summary(Output output, const Summary& summary, double seconds, const Fields& further) {
  Fields fields{{"rows", summary.box.rows},
                {"cols", summary.box.cols},
                {"positions", exact_count(summary.positions, output.format)},
                {"p_positions", exact_count(summary.p_positions, output.format)},
                {"digest", format_digest(summary.digest)},
                {"seconds", std::round(seconds * 1000) / 1000}};
  fields.insert(fields.end(), further.begin(), further.end());
  write_record(output, fields);
}

void write_estimate(Output output, const Shape& shape, const Estimate& cost,
                    const Fields& further) {
  if (output.format != Format::Tsv && output.format != Format::Csv &&
      output.format != Format::Json) {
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

}  // namespace chomp::io
