#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "chomp/units.hpp"
#include "library/answers/workspace.hpp"
#include "library/checks/check.hpp"
#include "library/checks/prove.hpp"
#include "storage/proof_mark.hpp"

namespace chomp {
namespace {

CheckResult check_start(const Workspace& workspace, const Table& table, Rank end,
                        ProofStart start) {
  const auto [first, fault] = prove(workspace.store(), table, end, start, workspace.resources());
  const std::string scope = end == table.solved()
                                ? scope_of(table)
                                : to_string(table.frame().cut_to(table.frame().widest_within(end)));
  std::string success = "every position re-derived from the rules: a proof by induction";
  if (first > 0) success += fmt::format(", resumed after {} of them", format_count(first - 1));
  return {"full", scope, end - 1, !fault, fault.value_or(success)};
}

}  // namespace

void check_all(const Workspace& workspace, const CheckReport& report) {
  for (const auto& table : tables_to_check(workspace)) {
    report(check_start(workspace, *table, table->solved(), ProofStart::WhereStopped));
  }
}

void check_within(const Workspace& workspace, double seconds, const CheckReport& report) {
  const storage::Store& store = workspace.store();
  const auto cost_of = [&](const Shape& shape) {
    return seconds_to_prove(shape, 0, workspace.resources());
  };
  Tables tables = tables_to_check(workspace);
  std::ranges::stable_sort(tables, {}, [&](const auto& table) { return cost_of(table->begun()); });
  std::vector<std::string> unproved;
  double all_seconds = 0;
  for (const auto& table : tables) {
    Shape start = table->begun();
    all_seconds += cost_of(start);
    while (start.cols() > 0 && cost_of(start) > seconds) start = start.cut_to(start.cols() * 0.99);
    const Rank end = std::min(table->solved(), start.size().value());
    if (end > 1) report(check_start(workspace, *table, end, ProofStart::Afresh));
    seconds = end == table->solved() ? seconds - cost_of(start) : 0;
    const auto mark =
        storage::read_proof_mark(store, store.manifest().table_of(table->frame()).value());
    if (std::max(end, mark.proved) < table->solved()) unproved.push_back(scope_of(*table));
  }
  if (unproved.empty()) return;
  report({"unproved", fmt::to_string(fmt::join(unproved, "; ")), 0, true,
          fmt::format("only sampled, which is no proof: chomp check --full --db {} takes about {}",
                      shell_word(store.path()), format_seconds(all_seconds))});
}

}  // namespace chomp
