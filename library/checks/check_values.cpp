#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <random>

#include "library/answers/workspace.hpp"
#include "library/checks/check.hpp"
#include "library/tables/openings.hpp"
#include "solver/reference/rules.hpp"
#include "solver/sieve/tuning.hpp"
#include "storage/store.hpp"

namespace chomp {
namespace {

using reference::Numbering;
using reference::Rows;

/// The sieve gets very slow if its segments have to fix more rows than this. That happens only to a
/// shape that is solved the wrong way round.
constexpr int kMostFixedRows = 255;

/// The least position whose stored value breaks the rules. Any thread may add one.
class Faults {
 public:
  void add(const Rows& rows, bool stored_p) {
    const std::scoped_lock lock(mutex_);
    if (!least_ || rows < least_->first) least_ = {rows, stored_p};
  }

  [[nodiscard]] CheckResult result(const char* check, const std::string& scope,
                                   std::uint64_t checked, const std::string& success) const {
    if (!least_) return {check, scope, checked, true, success};
    const std::string name =
        least_->first[0] == 0 ? "the empty board" : to_string(Position(least_->first));
    return {check, scope, checked, false,
            fmt::format("{} is stored as {}", name,
                        least_->second ? "P, but has a move to a P-position"
                                       : "N, but has no move to a P-position")};
  }

 private:
  std::mutex mutex_;
  std::optional<std::pair<Rows, bool>> least_;
};

void rederive(const Rows& rows, const std::function<bool(const Rows&)>& is_p, Faults& faults) {
  const bool stored_p = is_p(rows);
  if (stored_p == reference::any_child(rows, is_p)) faults.add(rows, stored_p);
}

Numbering numbering_of(const Table& table) {
  return Numbering(table.begun().lengths());
}

std::size_t cache_per_thread(const Resources& resources) {
  return std::min<std::size_t>(resources.memory / 4 / resources.threads, 256 << 20U);
}

/// Random ranks, half of them moved up to the next P-position. There is always one from rank 1 on.
std::vector<Rank> draw_samples(TableReader reader, std::uint64_t samples, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto draw = [&] { return 1 + random() % (reader.solved() - 1); };
  std::vector<Rank> ranks;
  for (std::uint64_t i = 0; i < samples; ++i) {
    ranks.push_back(draw());
    Rank rank = draw();
    while (rank < reader.solved() && !reader.is_p(rank)) rank = reader.skip_n(rank);
    ranks.push_back(rank < reader.solved() ? rank : 1);
  }
  std::sort(ranks.begin(), ranks.end());
  ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
  return ranks;
}

}  // namespace

Tables tables_to_check(const Workspace& workspace) {
  Tables tables = workspace.store().tables();
  std::erase_if(tables, [](const auto& table) { return table->solved() <= 1; });
  return tables;
}

void check_samples(const Workspace& workspace, std::uint64_t samples, std::uint64_t seed,
                   const CheckReport& report) {
  for (const auto& table : tables_to_check(workspace)) {
    const Numbering numbering = numbering_of(*table);
    const std::vector<Rank> ranks = draw_samples({table, 1U << 20U}, samples, seed);
    std::atomic<std::uint64_t> p_count = 0;
    Faults faults;
    parallel_spans({0, ranks.size()}, 128, workspace.resources(), "sampling", [&](Span span) {
      TableReader reader(table, cache_per_thread(workspace.resources()));
      const auto is_p = [&](std::uint64_t number) { return reader.is_p(number); };
      for (Rank i = span.first; i < span.end; ++i) {
        const Rows rows = numbering.position(ranks[i]);
        const bool stored_p = is_p(ranks[i]);
        p_count += stored_p ? 1 : 0;
        if (stored_p == reference::any_child(numbering, rows, is_p)) faults.add(rows, stored_p);
      }
    });
    report(
        faults.result("samples", scope_of(*table), ranks.size(),
                      fmt::format("{} P and {} N samples re-derived from the rules, with seed {}",
                                  p_count.load(), ranks.size() - p_count, seed)));
  }
}

CheckResult check_position(const Workspace& workspace, const Position& position) {
  const Tables tables = workspace.store().tables();
  // How Lookup finds a value needs no trust: any values that obey the rules are the right ones.
  const auto stored_values = [&](Lookup& lookup) {
    return [&lookup](const Rows& rows) { return lookup.outcome(Position(rows)) == Outcome::P; };
  };
  Lookup lookup(tables, cache_per_thread(workspace.resources()));
  const Outcome outcome = lookup.outcome(position);
  if (outcome == Outcome::Unknown) {
    throw LimitError(fmt::format("the store does not hold this position: run chomp solve {}",
                                 to_string(Shape(position))));
  }

  // Each entry is a position and one of its bites.
  std::vector<Position> parents{position};
  std::vector<std::pair<std::size_t, Bite>> descendants;
  std::string winning;
  for (const Bite bite : position.bites()) {
    descendants.emplace_back(0, bite);
    if (lookup.outcome(position.after(bite)) != Outcome::P) continue;
    winning += " " + to_string(bite);
    parents.push_back(position.after(bite));
    for (const Bite reply : parents.back().bites())
      descendants.emplace_back(parents.size() - 1, reply);
  }
  Faults faults;
  rederive(position.rows(), stored_values(lookup), faults);
  parallel_spans({0, descendants.size()}, 1024, workspace.resources(), "checking", [&](Span span) {
    Lookup own(tables, cache_per_thread(workspace.resources()));
    for (Rank i = span.first; i < span.end; ++i) {
      const auto [parent, bite] = descendants[i];
      rederive(parents[parent].after(bite).rows(), stored_values(own), faults);
    }
  });
  return faults.result(
      "position", to_string(position), 1 + descendants.size(),
      outcome == Outcome::P
          ? "P; it and its children re-derived from the rules"
          : fmt::format("N by{}; it, its children and the replies to those moves re-derived from "
                        "the rules",
                        winning));
}

CheckResult check_transposed(const Workspace& workspace, const Shape& shape) {
  const auto stored = workspace.find_stored(shape);
  const Shape tall = View::as_stored(shape).transposed();
  if (!stored) throw LimitError(fmt::format("not solved: run chomp solve {}", to_string(shape)));
  if (tall == tall.transposed()) {
    throw InputError(fmt::format("{} is its own transpose: check its values",
                                 shape.is_box() ? "a square" : to_string(shape)));
  }
  const Shape below = tall.lowest(std::max(0, tall.rows() - kMostFixedRows));
  if (below.approximate_size() > kSmallestSegment) {
    throw LimitError(
        fmt::format("a transposed solve is limited to {} rows, above a thin tail", kMostFixedRows));
  }
  const View again = View::find({workspace.sieve_afresh(tall)}, shape).value();

  const Resources& resources = workspace.resources();
  const Tally tally = again.tally(resources);
  const Openings stored_openings = openings(*stored, resources);
  bool same = tally == stored->tally(resources);
  openings(again, resources).for_each([&](Box board, const std::vector<Bite>& moves) {
    same = same && moves == stored_openings[board];
  });
  return {"transposed", to_string(shape), tally.count, same,
          fmt::format("a second solve, as {}, gives {} count, digest {} openings", to_string(tall),
                      same ? "the same" : "another", same ? "and" : "or")};
}

}  // namespace chomp
