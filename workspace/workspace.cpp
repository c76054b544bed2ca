#include "workspace/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "solver/core/theorems.hpp"
#include "solver/core/units.hpp"
#include "solver/machine/limits.hpp"
#include "solver/sieve/cpu/cpu_backend.hpp"
#include "storage/store.hpp"

namespace chomp {
namespace {

/// The limit is a size, not a time, so that every machine answers the same positions.
bool is_quick(Box part) {
  return approximate_size(part) <= 2e10 && cost::p_positions(part) <= 2.5e7;
}

/// The time that a solve takes for each second of sieving.
double time_with_counting(Box box) {
  return View::needs_counting(box) ? cost::kTimeWithCountingScan : 1;
}

double bytes_in_memory(Box box) {
  return cost::kMemoryPerStoredByte * cost::block_bytes(box, approximate_size(box));
}

void require_ranks_and_memory(Box box, const Estimate& cost, double memory) {
  if (!box_size(box)) {
    throw LimitError(fmt::format("{} cannot be solved: its ranks need more than 63 bits ({})",
                                 to_string(box), format_cost(cost)));
  }
  if (cost.memory_bytes > memory) {
    throw LimitError(fmt::format("{} needs {}, but the memory allowed is {}: {}", to_string(box),
                                 format_cost(cost), format_bytes(memory),
                                 how_to_allow_more_memory()));
  }
}

}  // namespace

void require_fit(Box box, const Estimate& cost, const Resources& resources,
                 const std::filesystem::path& store) {
  require_ranks_and_memory(box, cost, static_cast<double>(resources.memory));
  if (const auto free = static_cast<double>(free_disk(store)); cost.disk_bytes > free) {
    throw LimitError(fmt::format("{} needs {}, but only {} is free at {}", to_string(box),
                                 format_cost(cost), format_bytes(free), store.string()));
  }
}

Workspace::Workspace(const Resources& resources) : resources_(with_defaults(resources)) {}

Workspace::Workspace(const std::filesystem::path& store, const Resources& resources)
    : Workspace(resources) {
  open(store);
}

Workspace::~Workspace() = default;

void Workspace::open(const std::filesystem::path& path) {
  if (store_ && store_->path() == path && store_->is_current()) return;
  auto opened = std::make_unique<storage::Store>(path);
  stored_lookup_ = Lookup(opened->tables(), cache_bytes());
  store_ = std::move(opened);
}

const storage::Store& Workspace::store() const {
  return store_->require_present();
}

Tables Workspace::stored_tables() const {
  return store_ ? store_->tables() : Tables{};
}

Tables Workspace::computed_tables() const {
  Tables tables;
  for (const auto& [rows, table] : computed_) tables.push_back(table);
  return tables;
}

std::size_t Workspace::cache_bytes() const {
  return std::min<std::size_t>(resources_.memory / 8, 160 << 20U);
}

/// The one place that chooses how the sieve is run.
std::unique_ptr<Backend> Workspace::backend(double memory) const {
  return std::make_unique<CpuBackend>(resources_.threads,
                                      static_cast<std::uint64_t>(std::max(0.0, memory)));
}

Answer Workspace::query(const Position& position, double max_positions) {
  const auto answer = [&](std::vector<Bite> moves, Source source) {
    return Answer{position, moves.empty() ? Outcome::P : Outcome::N, std::move(moves), source};
  };
  if (auto moves = stored_lookup_.winning_moves(position)) return answer(*moves, Source::Store);
  if (auto moves = winning_moves_by_theorem(position)) return answer(*moves, Source::Theorem);
  const Box box = position.bounds();
  if (auto moves = computed_lookup_.winning_moves(position))
    return answer(*moves, Source::Computed);
  if (!compute_if_quick(box)) {
    if (approximate_size(box) > max_positions)
      return {.position = position, .remedy = Remedy{box, estimate(box)}};
    solve_in_memory(box);
  }
  return answer(computed_lookup_.winning_moves(position).value(), Source::Computed);
}

Outcome Workspace::outcome(const Position& position) {
  for (Lookup* const lookup : {&stored_lookup_, &computed_lookup_}) {
    if (const Outcome known = lookup->outcome(position); known != Outcome::Unknown) {
      return known;
    }
  }
  return query(position).outcome;
}

Answer Workspace::known_answer(const Position& position) {
  Answer answer = query(position);
  if (answer.remedy) throw LimitError("not solved: " + to_string(*answer.remedy));
  return answer;
}

bool Workspace::compute_if_quick(Box bounds) {
  Box part = View::sieved_part(bounds);
  if (!is_quick(part)) return false;
  double memory = static_cast<double>(resources_.memory - 2 * cache_bytes());
  for (const auto& [rows, table] : computed_) {
    if (rows != part.rows) {
      memory -= bytes_in_memory({rows, widest_within(rows, table->solved())});
      continue;
    }
    // A table that is needed again grows fourfold, so that a batch extends it only a few times.
    const int ample = widest_within(rows, 4 * table->solved());
    while (part.cols < ample && is_quick({rows, part.cols + 1})) ++part.cols;
  }
  try {
    compute(part, memory);
  } catch (const NoThread&) {
    throw;
  } catch (const LimitError&) {
    return false;
  }
  return true;
}

void Workspace::compute(Box part, double memory) {
  auto& table = computed_[part.rows];
  if (!table) table = std::make_shared<MemoryTable>(part.rows);
  extend_in_memory(*table, part, memory);
  computed_lookup_ = Lookup(computed_tables(), cache_bytes());
}

/// The blocks stay in memory, and the back end has what they leave.
void Workspace::extend_in_memory(MemoryTable& table, Box box, double memory) const {
  const std::unique_ptr<Backend> sieve = backend(memory - bytes_in_memory(box));
  Estimate cost = sieve->cost(box, table.solved());
  cost.memory_bytes += bytes_in_memory(box);
  cost.disk_bytes = 0;
  require_ranks_and_memory(box, cost, memory);
  sieve->extend(table, box, resources_.monitor);
}

std::optional<View> Workspace::find_stored(Box box) const {
  validate(box);
  return store_ ? store_->find(box) : std::nullopt;
}

Estimate Workspace::estimate(Box box) const {
  validate(box);
  const Tables tables = stored_tables();
  if (View::find(tables, box)) return {};
  const Box part = View::sieved_part(box);
  const auto begun = std::ranges::find(tables, part.rows, &Table::rows);
  Estimate cost = backend(static_cast<double>(resources_.memory))
                      ->cost(part, begun == tables.end() ? 0 : (*begun)->solved());
  cost.seconds *= time_with_counting(box);
  return cost;
}

View Workspace::solve(Box box) {
  if (auto stored = find_stored(box)) return *stored;
  require_fit(box, estimate(box), resources_, store_->path());
  storage::StoreWriter writer(*store_);
  const auto table = writer.begin(box);
  const Monitor monitor = [&](Progress progress) {
    progress.fraction /= time_with_counting(box);
    if (resources_.monitor) resources_.monitor(progress);
  };
  backend(static_cast<double>(resources_.memory))->extend(*table, View::sieved_part(box), monitor);
  writer.complete(box, View(table, box).tally(resources_));
  writer.close();
  stored_lookup_ = Lookup(store_->tables(), cache_bytes());
  return find_stored(box).value();
}

View Workspace::solve_in_memory(Box box) {
  validate(box);
  for (const Tables& tables : {stored_tables(), computed_tables()}) {
    if (auto found = View::find(tables, box)) return *found;
  }
  computed_lookup_ = {};
  computed_.clear();
  compute(View::sieved_part(box), static_cast<double>(resources_.memory));
  return View::find(computed_tables(), box).value();
}

std::shared_ptr<const Table> Workspace::sieve_afresh(Box box) const {
  auto table = std::make_shared<MemoryTable>(box.rows);
  extend_in_memory(*table, box, static_cast<double>(resources_.memory));
  return table;
}

}  // namespace chomp
