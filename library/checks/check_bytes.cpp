#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "chomp/error.hpp"
#include "chomp/units.hpp"
#include "library/answers/workspace.hpp"
#include "library/checks/check.hpp"
#include "storage/store.hpp"

namespace chomp {
namespace {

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
  const Shape whole = table.held();
  if (whole.size() == table.solved()) return to_string(whole);
  return to_string(whole) + " and part of " + to_string(table.begun());
}

void check_bytes(const Workspace& workspace, const CheckReport& report) {
  const storage::Store& opened = workspace.store();
  const Resources& resources = workspace.resources();
  for (const auto& table : opened.tables()) {
    if (table->solved() == 0) continue;
    // The shapes of one table are prefixes of each other, and the manifest lists them in order.
    Tally tally;
    Rank read = 0;
    // Reading a block verifies its checksum, and that there is no gap or overlap.
    const auto read_to = [&](Rank end) {
      tally += tally_in(*table, {std::exchange(read, end), end}, resources, "reading");
    };
    const storage::Manifest& manifest = opened.manifest();
    for (const storage::Hold& hold : manifest.holds) {
      if (hold.table != manifest.table_of(table->frame()) || !hold.tally) continue;
      if (!manifest.is_guest(hold)) read_to(manifest.end_of(hold));
      const View view = manifest.is_guest(hold) ? View::find({table}, hold.shape).value()
                                                : View(table, hold.shape, {tally});
      const Tally found = view.tally(resources);
      report(compare("digest", to_string(hold.shape), found, *hold.tally, describe(found)));
    }
    read_to(table->solved());
    // Shards that were stopped at different ranks have no common tally.
    const auto recorded = table->known_tally(read);
    report(compare("bytes", scope_of(*table), tally, recorded.value_or(tally),
                   recorded ? "every block read: checksums, coverage, count and digest hold"
                            : "every block read: checksums and coverage hold"));
  }
}

std::vector<CheckResult> check_store(const Workspace& workspace, const CheckOptions& options) {
  std::vector<CheckResult> results;
  const CheckReport keep = [&](const CheckResult& result) { results.push_back(result); };
  check_bytes(workspace, keep);
  if (options.full) {
    // Listed first, but run last, since a proof is recorded and a damaged store must not change.
    const auto bytes = std::ssize(results);
    check_all(workspace, keep);
    std::rotate(results.begin(), results.begin() + bytes, results.end());
  } else if (options.samples > 0) {
    check_samples(workspace, options.samples, options.seed, keep);
    check_within(workspace, options.seconds, keep);
  }
  if (results.empty()) throw LimitError("the store holds no position yet: run chomp solve");
  return results;
}

}  // namespace chomp
