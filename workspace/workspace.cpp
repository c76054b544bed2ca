#include "workspace/workspace.hpp"

#include <algorithm>
#include <utility>

#include "solver/core/theorems.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/machine/limits.hpp"
#include "storage/store.hpp"

namespace chomp {
namespace {

/// The limit is a size, not a time, so that every machine answers the same positions.
bool is_quick(Box part) {
  return approximate_size(part) <= 2e10 && cost::p_positions(part) <= 2.5e7;
}

/// The time that a solve takes for each second of sieving. A GPU counts while it solves.
double time_with_counting(Box box, const Cost& cost) {
  return View::needs_counting(box) && cost.gpu.empty() ? cost::kTimeWithCountingScan : 1;
}

constexpr Device kCpu{Device::Kind::Cpu};

}  // namespace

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

void Workspace::use_device(const Device& device, Announce announce) {
  require_usable(device);
  device_ = device;
  announce_ = std::move(announce);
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
      return {.position = position, .remedy = Remedy{box, plan(box).cost}};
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
    compute(part, memory, kCpu);
  } catch (const NoThread&) {
    throw;
  } catch (const LimitError&) {
    return false;
  }
  return true;
}

void Workspace::compute(Box part, double memory, const Device& device) {
  auto& table = computed_[part.rows];
  if (!table) table = std::make_shared<MemoryTable>(part.rows);
  extend_in_memory(*table, part, memory, device);
  computed_lookup_ = Lookup(computed_tables(), cache_bytes());
}

void Workspace::extend_in_memory(MemoryTable& table, Box part, double memory,
                                 const Device& device) const {
  const Choice choice =
      choose_backend({part, table.solved(), Job::Keep::Memory, resources_.threads, memory}, device);
  require_fit(part, choice.cost, memory);
  if (announce_ && !choice.cost.gpu.empty()) announce_(choice);
  choice.backend->extend(table, part, resources_.monitor);
}

std::optional<View> Workspace::find_stored(Box box) const {
  validate(box);
  return store_ ? store_->find(box) : std::nullopt;
}

Choice Workspace::plan(Box box, Job::Keep keep) const {
  validate(box);
  Job job{View::sieved_part(box), 0, keep, resources_.threads,
          static_cast<double>(resources_.memory)};
  const Tables tables = keep == Job::Keep::Store ? stored_tables() : Tables{};
  for (const auto& table : tables) {
    if (table->rows() == job.box.rows) job.solved = table->solved();
  }
  Choice choice = choose_backend(job, device_);
  choice.cost.seconds *= time_with_counting(box, choice.cost);
  if (View::find(tables, box)) choice.cost = {};
  return choice;
}

Monitor Workspace::begin(Box box, const Choice& choice) const {
  if (announce_) announce_(choice);
  return [this, stretch = time_with_counting(box, choice.cost)](Progress progress) {
    progress.fraction /= stretch;
    if (resources_.monitor) resources_.monitor(progress);
  };
}

View Workspace::solve(Box box) {
  if (auto stored = find_stored(box)) return *stored;
  const Choice choice = plan(box);
  require_fit(box, choice.cost, resources_, store_->path());
  storage::StoreWriter writer(*store_);
  const auto table = writer.begin(box);
  const Findings findings =
      choice.backend->extend(*table, View::sieved_part(box), begin(box, choice));
  writer.complete(box, View(table, box, findings).tally(resources_));
  writer.close();
  stored_lookup_ = Lookup(store_->tables(), cache_bytes());
  return find_stored(box).value();
}

View Workspace::survey(Box box) const {
  const Choice choice = plan(box, Job::Keep::Findings);
  require_fit(box, choice.cost, static_cast<double>(resources_.memory));
  const Box part = View::sieved_part(box);
  const auto table = std::make_shared<MemoryTable>(part.rows);
  return {table, box, choice.backend->survey(*table, part, begin(box, choice))};
}

View Workspace::solve_in_memory(Box box) {
  validate(box);
  for (const Tables& tables : {stored_tables(), computed_tables()}) {
    if (auto found = View::find(tables, box)) return *found;
  }
  computed_lookup_ = {};
  computed_.clear();
  compute(View::sieved_part(box), static_cast<double>(resources_.memory), device_);
  return View::find(computed_tables(), box).value();
}

std::shared_ptr<const Table> Workspace::sieve_afresh(Box box) const {
  auto table = std::make_shared<MemoryTable>(box.rows);
  extend_in_memory(*table, box, static_cast<double>(resources_.memory), device_);
  return table;
}

}  // namespace chomp
