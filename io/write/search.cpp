#include "io/write/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/units.hpp"

namespace chomp::io {
namespace {

std::string why_not(Box next, SearchLimit limit, const Estimate& cost) {
  switch (limit) {
    case SearchLimit::Positions:
      return fmt::format("has {:.3g} positions, more than --positions",
                         Shape(next).approximate_size() - 1);
    case SearchLimit::Time:
      return fmt::format("needs about {}, more than its share of --time",
                         format_seconds(cost.seconds));
    case SearchLimit::Disk:
      return fmt::format("needs about {} of disk, and that much is not free or not within --disk",
                         format_bytes(cost.disk_bytes));
    case SearchLimit::Memory:
      return fmt::format("needs {}, and that much memory is not allowed", format_cost(cost));
    case SearchLimit::Size:
      break;
  }
  return "is past the limit on the size of a box";
}

}  // namespace

FindWriter::FindWriter(Output output, bool digests) : output_(output) {
  constexpr std::size_t kBoardWidth = 8;
  if (digests) {
    digests_.emplace(output, std::vector<std::string>{"rows", "cols", "p_positions", "digest"},
                     std::vector<std::size_t>{4, 7, 17, 16});
  } else {
    openings_.emplace(output, kBoardWidth);
  }
}

void FindWriter::write(const SearchedBoard& solved) {
  const auto& [board, moves, count, digest] = solved;
  if (openings_) openings_->write(board, moves);
  if (digests_) digests_->write({board.rows, board.cols, count, format_digest(digest)});
  output_.stream.flush();
}

void FindWriter::finish() {
  if (openings_) openings_->finish();
  if (digests_) digests_->finish();
}

std::string describe(const SearchReach& reach, bool is_proved) {
  const Box next{reach.box.rows, reach.box.cols + 1};
  return fmt::format("{} row{}: {}; {} {}", next.rows, next.rows == 1 ? "" : "s",
                     next.cols == next.rows
                         ? "no board"
                         : (is_proved ? "proved to " : "complete to ") + to_string(reach.box),
                     to_string(next), why_not(next, reach.limit, reach.next));
}

void write_search_plan(Output output, const std::vector<SearchReach>& reaches) {
  const bool text = output.format == Format::Text;
  RecordWriter writer(output, {"rows", "cols", text ? "time" : "estimated_seconds",
                               text ? "memory" : "estimated_memory_bytes",
                               text ? "disk" : "estimated_disk_bytes", "limit"});
  const auto bytes = [text](double value) {
    return text ? Cell(format_bytes(value)) : static_cast<std::uint64_t>(round_estimate(value));
  };
  for (const SearchReach& reach : reaches) {
    const double seconds = reach.cost.seconds;
    writer.write({reach.box.rows, reach.box.cols < reach.box.rows ? Cell() : reach.box.cols,
                  text ? Cell(format_seconds(seconds)) : round_estimate(seconds),
                  bytes(reach.cost.memory_bytes), bytes(reach.cost.disk_bytes),
                  std::string(to_string(reach.limit))});
  }
  writer.finish();
}

}  // namespace chomp::io
