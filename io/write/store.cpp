#include "io/write/store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "chomp/units.hpp"
#include "io/write/json.hpp"

namespace chomp::io {
namespace {

Json info_to_json(const StoreInfo& info) {
  const auto known = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json store{
      {"store", info.path.string()}, {"format_version", info.format}, {"id", info.id},
      {"shards", info.shards},       {"bytes", info.bytes},           {"boxes", Json::array()}};
  for (const auto& [shape, positions, solved, summary, holder, within, makers, proved] :
       info.shapes) {
    Json entry{{"rows", shape.rows()},
               {"cols", shape.cols()},
               {"complete", summary.has_value()},
               {"solved_share", solved},
               {"positions", positions},
               {"p_positions", summary ? Json(summary->p_positions) : Json()},
               {"digest", summary ? Json(format_digest(summary->digest)) : Json()}};
    if (!shape.is_box()) entry["shape"] = shape.lengths();
    entry["held_by"] = to_string(holder);
    entry["within"] = within ? Json(to_string(*within)) : Json();
    entry["made_by"] = Json::array();
    for (const Maker& maker : makers) {
      entry["made_by"].push_back({{"version", known(maker.version)},
                                  {"commit", known(maker.commit)},
                                  {"device", known(maker.device)},
                                  {"date", known(maker.date)}});
    }
    entry["proved_share"] = proved;
    store[shape.is_box() ? "boxes" : "shapes"].push_back(entry);
  }
  return store;
}

/// "2.0.0 (1a2b3c4) on cpu, 2026-01-31". Days of one build and device are given as a range.
std::string describe(const std::vector<Maker>& makers) {
  std::vector<std::string> parts;
  for (auto first = makers.begin(); first != makers.end();) {
    const auto end = std::find_if(first, makers.end(), [&](Maker other) {
      other.date = first->date;
      return other != *first;
    });
    const std::string source = first->commit.empty() ? "" : " (" + first->commit + ")";
    const std::string until = end - first > 1 ? " to " + end[-1].date : "";
    parts.push_back(first->version.empty() ? "not recorded"
                                           : fmt::format("{}{} on {}, {}{}", first->version, source,
                                                         first->device, first->date, until));
    first = end;
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

std::string describe_share(double share) {
  return share == 1 ? "yes" : share == 0 ? "no" : fmt::format("{}%", std::floor(100 * share));
}

std::string names_of(const std::vector<Shape>& shapes) {
  std::vector<std::string> names;
  names.reserve(shapes.size());
  for (const Shape& shape : shapes) names.push_back(to_string(shape));
  return fmt::to_string(fmt::join(names, " "));
}

}  // namespace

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
  columns.insert(columns.end(), {"held_by", "within", "made_by", text ? "proved" : "proved_share"});
  RecordWriter writer(output, columns);
  for (const auto& [shape, positions, solved, summary, holder, within, makers, proved] :
       info.shapes) {
    std::vector<Cell> cells{shape.rows(), shape.cols(), summary.has_value(), positions, {}, {}};
    if (summary) {
      cells[4] = summary->p_positions;
      cells[5] = format_digest(summary->digest);
    }
    if (text) {
      cells[2] = summary ? "yes" : fmt::format("no, {}%", std::floor(100 * solved));
    } else {
      cells.insert(cells.end(), {solved, info.format, info.bytes});
    }
    if (has_shapes) cells.emplace_back(shape.is_box() ? "" : to_string(shape));
    cells.insert(cells.end(), {std::string(to_string(holder)), within ? to_string(*within) : "",
                               describe(makers)});
    cells.push_back(text ? Cell(describe_share(proved)) : Cell(proved));
    writer.write(cells);
  }
  writer.finish();
}

void write_dropped(Output output, const Dropped& dropped, bool dry_run) {
  const std::string gone = names_of(dropped.shapes);
  if (output.format != Format::Text) {
    return write_record(output, {{"dropped", gone},
                                 {"kept", dropped.kept ? Cell(to_string(*dropped.kept)) : Cell()},
                                 {dry_run ? "estimated_freed_bytes" : "freed_bytes", dropped.bytes},
                                 {"also_kept", names_of(dropped.guests)}});
  }
  std::vector<Shape> staying = dropped.guests;
  if (dropped.kept) staying.insert(staying.begin(), *dropped.kept);
  const std::string size = format_bytes(static_cast<double>(dropped.bytes));
  const std::string kept = staying.empty() ? "nothing of that table" : names_of(staying);
  if (gone.empty()) {
    output.stream << fmt::format("finished an earlier drop, and freed {}\n", size);
  } else if (dry_run) {
    output.stream << fmt::format("would drop {}, keep {} and free about {}\n", gone, kept, size);
  } else {
    output.stream << fmt::format("dropped {}, kept {} and freed {}\n", gone, kept, size);
  }
}

void write_copied(Output output, const std::vector<Copied>& copies, bool dry_run) {
  if (output.format != Format::Text) {
    RecordWriter writer(output, {"copied", "complete", dry_run ? "estimated_bytes" : "bytes"});
    for (const auto& [shape, complete, bytes] : copies) {
      writer.write({to_string(shape), complete, bytes});
    }
    return writer.finish();
  }
  if (copies.empty()) output.stream << "that store holds nothing to copy\n";
  for (const auto& [shape, complete, bytes] : copies) {
    output.stream << fmt::format(
        "{} {}{}: {}{}\n", dry_run ? "would copy" : "copied", to_string(shape),
        complete ? "" : " as far as it is solved", dry_run && bytes > 0 ? "about " : "",
        bytes > 0 ? format_bytes(static_cast<double>(bytes)) : "it takes no further space");
  }
}

}  // namespace chomp::io
