#include "library/answers/workspace.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "solver/cost/cost_model.hpp"
#include "solver/machine/limits.hpp"
#include "storage/holds.hpp"

namespace chomp {
namespace {

/// The time that a solve takes for each second of sieving. A GPU counts while it solves.
double time_with_counting(const Shape& shape, const Estimate& cost) {
  return View::needs_counting(shape) && cost.gpu.empty() ? cost::kTimeWithCountingScan : 1;
}

}  // namespace

Workspace::Workspace(const Resources& resources, std::size_t sharers)
    : resources_(with_defaults(resources)),
      query_memory_(resources_.memory / sharers),
      computed_(cache_bytes()),
      long_lines_(static_cast<double>(cache_bytes())) {}

Workspace::Workspace(const std::filesystem::path& store, const Resources& resources,
                     std::size_t sharers)
    : Workspace(resources, sharers) {
  open(store);
}

Workspace::~Workspace() = default;

void Workspace::open(const std::filesystem::path& path) {
  if (store_ && store_->path() == path && store_->is_current()) return;
  auto opened = std::make_unique<storage::Store>(path);
  stored_ = Lookup(opened->tables(), cache_bytes());
  store_ = std::move(opened);
}

const storage::Store& Workspace::store() const {
  return store_->require_present();
}

const std::filesystem::path& Workspace::store_path() const {
  return store_->path();
}

Tables Workspace::stored_tables() const {
  return store_ ? store_->tables() : Tables{};
}

std::size_t Workspace::cache_bytes() const {
  return std::min<std::size_t>(query_memory_ / 8, 160 << 20U);
}

bool Workspace::has_store() const {
  return store_ && !store_->manifest().id.empty();
}

void Workspace::use_device(const Device& device) {
  require_usable(device);
  device_ = device;
}

void Workspace::plan_for(const Resources& asked) {
  if (asked.threads > 0) resources_.threads = asked.threads;
  if (asked.memory > 0) resources_.memory = asked.memory;
}

void Workspace::announce(const Choice& choice) const {
  using enum Remark::Kind;
  const Estimate& cost = choice.cost;
  if (cost.positions == 0) return;
  resources_.remark(choice.reason, choice.is_untested ? Warning : cost.gpu.empty() ? Detail : Note);
}

std::optional<View> Workspace::find_stored(const Shape& shape) const {
  return store_ ? store_->find(shape) : std::nullopt;
}

Choice Workspace::plan(const Shape& shape, Job::Keep keep) const {
  return plan(shape, keep, device_);
}

Choice Workspace::plan(const Shape& shape, Job::Keep keep, const Device& device) const {
  Choice choice = plan_own_table(shape, keep, device);
  if (keep == Job::Keep::Store && View::find(stored_tables(), shape)) choice.cost = {};
  return choice;
}

Choice Workspace::plan_own_table(const Shape& shape) const {
  return plan_own_table(shape, Job::Keep::Store, device_);
}

Choice Workspace::plan_own_table(const Shape& shape, Job::Keep keep, const Device& device) const {
  Job job{View::sieved_part(shape), 0, keep, resources_.threads,
          static_cast<double>(resources_.memory)};
  if (keep == Job::Keep::Store && store_) job.solved = store_->solved(job.shape.frame());
  Choice choice = choose_backend(job, device);
  choice.cost.seconds *= time_with_counting(shape, choice.cost);
  if (job.solved >= job.shape.size().value_or(~Rank{0})) choice.cost = {};
  return choice;
}

Monitor Workspace::begin(const Shape& shape, const Choice& choice) const {
  announce(choice);
  return [this, stretch = time_with_counting(shape, choice.cost)](Progress progress) {
    progress.fraction /= stretch;
    if (resources_.monitor) resources_.monitor(progress);
  };
}

void Workspace::write(const std::function<void(storage::StoreWriter&)>& work) {
  if (writer_ != nullptr) return work(*writer_);
  storage::StoreWriter writer(*store_);
  writer_ = &writer;
  try {
    work(writer);
  } catch (...) {
    writer_ = nullptr;
    throw;
  }
  writer_ = nullptr;
  writer.close();
  stored_ = Lookup(store_->tables(), cache_bytes());
}

Monitor Workspace::replace_monitor(Monitor monitor) {
  return std::exchange(resources_.monitor, std::move(monitor));
}

std::optional<View> Workspace::hold_stored(const Shape& shape) {
  const Shape stored = View::as_stored(shape);
  std::optional<Tally> tally;
  while (std::optional<View> view = find_stored(shape)) {
    const storage::Manifest& manifest = store_->manifest();
    const auto listed = manifest.holds_where([&](const storage::Hold& hold) {
      return hold.shape == stored && hold.holder == Holder::User;
    });
    const auto is_complete = [](const storage::Hold& hold) { return hold.tally.has_value(); };
    const bool is_read_only = access(store_->path().c_str(), W_OK) != 0;
    if (std::ranges::any_of(listed, is_complete) || is_read_only) return view;
    // If it was begun in another table, that has to be freed.
    const storage::TableId table = manifest.hold_on(*view, Holder::User).table;
    if (std::ranges::count(listed, table, &storage::Hold::table) < std::ssize(listed)) break;
    // The hold comes before the count, so that no table is dropped under it.
    if (!tally && (view->is_counted() || !listed.empty())) tally = view->tally(resources_);
    if (!store_->try_hold(*view, Holder::User, tally))
      stored_ = Lookup(store_->tables(), cache_bytes());
  }
  return std::nullopt;
}

View Workspace::solve_own_table(const Shape& shape, Holder holder, const Watcher& watcher) {
  const Choice choice = plan_own_table(shape);
  require_fit(shape, choice.cost, resources_, store_->path());
  const Shape part = View::sieved_part(shape);
  Tally tally;
  write([&](storage::StoreWriter& writer) {
    const std::string device = choice.cost.gpu.empty() ? "cpu" : choice.cost.gpu;
    std::shared_ptr<WritableTable> table = writer.begin(shape, holder, {storage::maker_on(device)});
    if (watcher) table = std::make_shared<WatchedTable>(table, part, watcher);
    const Byproducts byproducts = choice.backend->extend(*table, part, begin(shape, choice));
    tally = View(table, shape, byproducts).tally(resources_);
    writer.complete(shape, tally, holder);
    storage::complete_covered_holds(writer, resources_);
  });
  View view(store_->table(store_->manifest().table_of(part.frame()).value()), shape);
  view.record_tally(tally);
  return view;
}

View Workspace::solve(const Shape& shape) {
  if (auto stored = hold_stored(shape)) return *stored;
  if (!find_stored(shape)) return solve_own_table(shape, Holder::User, {});
  write([&](storage::StoreWriter& writer) {
    // It may have been dropped before the store was locked.
    if (const auto view = find_stored(shape))
      storage::hold_covered(writer, *view, Holder::User, resources_);
  });
  const std::optional<View> held = find_stored(shape);
  return held ? *held : solve(shape);
}

View Workspace::provide(const Shape& shape) {
  const std::optional<View> held = store_->find_held(shape, Holder::User);
  return held ? *held : solve(shape);
}

View Workspace::survey(const Shape& shape) const {
  const Choice choice = plan(shape, Job::Keep::Byproducts);
  require_fit(shape, choice.cost, static_cast<double>(resources_.memory));
  const Shape part = View::sieved_part(shape);
  const auto table = std::make_shared<MemoryTable>(part);
  return {table, shape, choice.backend->survey(*table, part, begin(shape, choice))};
}

Computed::Sieve Workspace::sieve_on(const Device& device) const {
  return [this, device](MemoryTable& table, const Shape& part, double memory) {
    const Choice choice = choose_backend(
        {part, table.solved(), Job::Keep::Memory, resources_.threads, memory}, device);
    require_fit(part, choice.cost, memory);
    if (!choice.cost.gpu.empty()) announce(choice);
    choice.backend->extend(table, part, resources_.monitor);
  };
}

View Workspace::solve_in_memory(const Shape& shape) {
  for (const Tables& tables : {stored_tables(), computed_.tables()}) {
    if (auto found = View::find(tables, shape)) return *found;
  }
  computed_.replace_with(shape, static_cast<double>(resources_.memory), sieve_on(device_));
  return View::find(computed_.tables(), shape).value();
}

std::shared_ptr<const Table> Workspace::sieve_afresh(const Shape& shape) const {
  auto table = std::make_shared<MemoryTable>(shape);
  sieve_on(device_)(*table, shape, static_cast<double>(resources_.memory));
  return table;
}

}  // namespace chomp
