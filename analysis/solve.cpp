#include "chomp/analysis/solve.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/analysis/census.hpp"
#include "chomp/analysis/machine.hpp"
#include "chomp/analysis/units.hpp"
#include "chomp/solver/error.hpp"
#include "chomp/solver/sieve/sieve.hpp"
#include "chomp/storage/store.hpp"

namespace chomp {
namespace {

/// The time that a solve takes for each second of sieving. A square is read once more to count it.
double with_counting(Box box) {
  return box.rows == box.cols ? 1.12 : 1;
}

void require_ranks_and_memory(Box box, const Estimate& cost, std::uint64_t memory) {
  if (!box_size(box)) {
    throw LimitError(fmt::format("{} cannot be solved: its ranks need more than 63 bits ({})",
                                 to_string(box), format_cost(cost)));
  }
  if (cost.memory_bytes > static_cast<double>(memory)) {
    throw LimitError(fmt::format("{} needs {}, but the memory allowed is {}: {}", to_string(box),
                                 format_cost(cost), format_bytes(static_cast<double>(memory)),
                                 how_to_allow_more_memory()));
  }
}

/// A box that was sieved but not yet counted is taken as missing, so that solve() completes it.
std::optional<SolvedBox> find_in(const storage::Store& store, Box box) {
  auto solved = SolvedBox::find(store.tables(), box);
  for (const storage::BoxRecord& record : store.manifest().boxes) {
    if (solved && record.box == box.upright()) {
      if (!record.tally && solved->table->rows() == record.box.rows) return std::nullopt;
      solved->tally = record.tally;
    }
  }
  return solved;
}

}  // namespace

Tables stored_tables(const std::filesystem::path& store) {
  return storage::Store(store).tables();
}

std::optional<SolvedBox> find_solved(Box box, const std::filesystem::path& store) {
  validate(box);
  return find_in(storage::Store(store), box);
}

Estimate estimate(Box box, const Tables& tables, const Resources& resources) {
  validate(box);
  if (SolvedBox::find(tables, box)) return {};
  const Box part = sieved_part(box.upright());
  Rank solved = 0;
  for (const auto& table : tables) {
    if (table->rows() == part.rows) solved = table->solved();
  }
  const Resources allowed = with_defaults(resources);
  Estimate cost = estimate_solve(part, solved, allowed.threads, allowed.memory);
  cost.seconds *= with_counting(box);
  return cost;
}

void require_fit(Box box, const Estimate& cost, const std::filesystem::path& store,
                 const Resources& resources) {
  require_ranks_and_memory(box, cost, with_defaults(resources).memory);
  if (const auto free = static_cast<double>(free_disk(store)); cost.disk_bytes > free) {
    throw LimitError(fmt::format("{} needs {}, but only {} is free at {}", to_string(box),
                                 format_cost(cost), format_bytes(free), store.string()));
  }
}

SolvedBox solve(Box box, const std::filesystem::path& store, const Resources& resources) {
  validate(box);
  const Resources allowed = with_defaults(resources);
  storage::Store opened(store);
  if (auto solved = find_in(opened, box)) return *solved;
  require_fit(box, estimate(box, opened.tables(), allowed), store, allowed);
  {
    const Box upright = box.upright();
    const Box part = sieved_part(upright);
    storage::StoreWriter writer(opened);
    const auto table = writer.begin(upright);
    extend(*table, part.cols, tune(part, allowed.threads, allowed.memory), [&](Progress progress) {
      progress.fraction /= with_counting(box);
      if (allowed.monitor) allowed.monitor(progress);
    });
    writer.complete(upright, tally_of(SolvedBox::find({table}, upright).value(), allowed));
  }
  return find_in(opened, box).value();
}

void extend_in_memory(MemoryTable& table, int width, const Resources& resources) {
  const Box box{table.rows(), width};
  const Resources allowed = with_defaults(resources);
  // The blocks stay in memory, and the sieve has what they leave.
  const double blocks = 1.3 * estimate_solve(box, 0, allowed.threads, allowed.memory).disk_bytes;
  const auto left =
      static_cast<std::uint64_t>(std::max(0.0, static_cast<double>(allowed.memory) - blocks));
  Estimate cost = estimate_solve(box, table.solved(), allowed.threads, left);
  cost.memory_bytes += blocks;
  cost.disk_bytes = 0;
  require_ranks_and_memory(box, cost, allowed.memory);
  extend(table, width, tune(box, allowed.threads, left), allowed.monitor);
}

SolvedBox solve_in_memory(Box box, const Resources& resources) {
  validate(box);
  const Box part = sieved_part(box.upright());
  const auto table = std::make_shared<MemoryTable>(part.rows);
  extend_in_memory(*table, part.cols, resources);
  return SolvedBox::find({table}, box).value();
}

}  // namespace chomp
