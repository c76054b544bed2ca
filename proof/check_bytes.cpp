#include <fmt/format.h>

#include <mutex>
#include <utility>

#include "proof/check.hpp"
#include "solver/core/units.hpp"
#include "storage/store.hpp"
#include "workspace/workspace.hpp"

namespace chomp {
namespace {

/// Reading a block makes RocksDB verify its checksum, and Table that there is no gap or overlap.
Tally read_span(const Table& table, Span span, const Resources& resources) {
  std::mutex mutex;
  Tally sum;
  parallel_spans(span, kScanGrain, resources, "reading", [&](Span piece) {
    Tally tally;
    table.for_each_p(piece, [&](Rank rank) { tally.add(rank); });
    const std::scoped_lock lock(mutex);
    sum += tally;
  });
  return sum;
}

std::string describe(Tally tally) {
  return fmt::format("{} P-positions with digest {}", format_count(tally.count),
                     format_digest(tally.digest));
}

CheckResult compare(const char* check, const std::string& scope, Tally found, Tally recorded,
                    const std::string& success) {
  return {check, scope, found.count, found == recorded,
          found == recorded ? success
                            : fmt::format("the blocks hold {}, but {} were recorded",
                                          describe(found), describe(recorded))};
}

}  // namespace

std::string scope_of(const Table& table) {
  const Box whole{table.rows(), widest_within(table.rows(), table.solved())};
  if (box_size(whole) == table.solved()) return to_string(whole);
  return to_string(whole) + " and part of " + to_string(Box{whole.rows, whole.cols + 1});
}

void check_bytes(const Workspace& workspace, const CheckReport& report) {
  const storage::Store& opened = workspace.store();
  const Resources& resources = workspace.resources();
  for (const auto& table : opened.tables()) {
    if (table->solved() == 0) continue;
    // The boxes of one table are prefixes of each other, and the manifest lists them in order.
    Tally tally;
    Rank read = 0;
    const auto read_to = [&](Rank end) {
      tally += read_span(*table, {std::exchange(read, end), end}, resources);
    };
    for (const auto& [box, recorded] : opened.manifest().boxes) {
      if (box.rows != table->rows() || !recorded) continue;
      read_to(box_size(View::sieved_part(box)).value());
      const Tally found = View(table, box, {tally}).tally(resources);
      report(compare("digest", to_string(box), found, *recorded, describe(found)));
    }
    read_to(table->solved());
    // Shards that were stopped at different ranks have no common tally.
    const auto recorded = table->known_tally(read);
    report(compare("bytes", scope_of(*table), tally, recorded.value_or(tally),
                   recorded ? "every block read: checksums, coverage, count and digest hold"
                            : "every block read: checksums and coverage hold"));
  }
}

}  // namespace chomp
