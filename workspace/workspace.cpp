#include "workspace/workspace.hpp"

#include <algorithm>
#include <utility>

#include "solver/core/theorems.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/machine/limits.hpp"
#include "storage/store.hpp"
#include "workspace/record.hpp"

namespace chomp {
namespace {

/// The time that a solve takes for each second of sieving. A GPU counts while it solves.
double time_with_counting(const Shape& shape, const Cost& cost) {
  return View::needs_counting(shape) && cost.gpu.empty() ? cost::kTimeWithCountingScan : 1;
}

constexpr Device kCpu{Device::Kind::Cpu};

}  // namespace

std::string why_unknown(const Reply& reply) {
  std::string advice = "not solved: " + to_string(reply.advice.value());
  if (!is_quick(reply.position)) return advice;
  return advice + ", or let it be computed: " + std::string(how_to_allow_more_memory());
}

Workspace::Workspace(const Resources& resources, std::size_t sharers)
    : resources_(with_defaults(resources)),
      query_memory_(resources_.memory / sharers),
      computed_(cache_bytes()) {}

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

void Workspace::use_device(const Device& device, Announce announce) {
  require_usable(device);
  device_ = device;
  announce_ = std::move(announce);
}

void Workspace::plan_for(int threads, std::uint64_t memory) {
  if (threads > 0) resources_.threads = threads;
  if (memory > 0) resources_.memory = memory;
}

Workspace& Workspace::with_record() {
  uses_record_ = true;
  return *this;
}

Reply Workspace::query(const Position& position, double max_positions) {
  const auto reply = [&](std::vector<Bite> moves, Source source) {
    return Reply{{position, moves.empty() ? Outcome::P : Outcome::N, std::move(moves), source}};
  };
  if (auto moves = stored_.winning_moves(position)) return reply(*moves, Source::Store);
  if (auto moves = winning_moves_by_theorem(position)) return reply(*moves, Source::Theorem);
  if (uses_record_ && is_board_or_opened(position) && !is_instant(position)) {
    if (auto moves = winning_moves_on_record(position)) return reply(*moves, Source::Record);
  }
  if (auto moves = compute(position, max_positions)) return reply(*moves, Source::Computed);
  return {{position}, advise(position)};
}

Outcome Workspace::outcome(const Position& position) {
  Outcome known = stored_.outcome(position);
  if (known == Outcome::Unknown && is_quick(position)) known = computed_.lookup().outcome(position);
  return known == Outcome::Unknown ? query(position).outcome : known;
}

Answer Workspace::known_answer(const Position& position) {
  Reply reply = query(position);
  if (reply.advice) throw LimitError(why_unknown(reply));
  return std::move(static_cast<Answer&>(reply));
}

/// A table may hold more than is quick. That is not used, so that no answer depends on the queries
/// before it.
std::optional<std::vector<Bite>> Workspace::compute(const Position& position,
                                                    double max_positions) {
  const bool insists = max_positions > 0 && Shape(position).approximate_size() <= max_positions;
  if (!insists && !is_quick(position)) return std::nullopt;
  if (auto moves = computed_.lookup().winning_moves(position)) return moves;
  try {
    computed_.cover(position, static_cast<double>(query_memory_ - 2 * cache_bytes()),
                    sieve_on(kCpu));
  } catch (const NoThread&) {
    throw;
  } catch (const LimitError&) {
    if (insists) throw;
    return std::nullopt;
  }
  return computed_.lookup().winning_moves(position).value();
}

/// The position's own shape has the fewest positions. But a square saves its last column, and a
/// stored table may need only a little more.
Advice Workspace::advise(const Position& position) const {
  constexpr double kWorthMore = 1.1;  // The others also answer more.
  const Shape own(position);
  std::vector<Shape> others{own.bounds()};
  for (const auto& table : stored_tables()) {
    for (const Shape& way : {own, own.transposed()}) {
      if (table->frame().contains(way)) others.push_back(table->frame().cut_to(way.cols()));
    }
  }
  Advice advice{position, plan(own, Job::Keep::Store, kCpu).cost};
  double seconds = kWorthMore * advice.cost.seconds;
  for (const Shape& shape : others) {
    if (shape == own || !shape.size()) continue;
    const Estimate cost = plan(shape, Job::Keep::Store, kCpu).cost;
    if (cost.seconds >= seconds) continue;
    advice = {Position(shape.lengths()), cost};
    seconds = cost.seconds;
  }

  std::optional<std::string_view> reason = why_first_player_wins(position);
  if (!reason && uses_record_) reason = why_record_says_n(position);
  if (reason) advice.known_outcome = Outcome::N, advice.reason = *reason;
  return advice;
}

std::optional<View> Workspace::find_stored(const Shape& shape) const {
  return store_ ? store_->find(shape) : std::nullopt;
}

Choice Workspace::plan(const Shape& shape, Job::Keep keep) const {
  return plan(shape, keep, device_);
}

Choice Workspace::plan(const Shape& shape, Job::Keep keep, const Device& device) const {
  Job job{View::sieved_part(shape), 0, keep, resources_.threads,
          static_cast<double>(resources_.memory)};
  const Tables tables = keep == Job::Keep::Store ? stored_tables() : Tables{};
  const Shape frame = job.shape.frame();
  for (const auto& table : tables) {
    if (table->frame() == frame) job.solved = table->solved();
  }
  Choice choice = choose_backend(job, device);
  choice.cost.seconds *= time_with_counting(shape, choice.cost);
  if (View::find(tables, shape)) choice.cost = {};
  return choice;
}

Monitor Workspace::begin(const Shape& shape, const Choice& choice) const {
  if (announce_) announce_(choice);
  return [this, stretch = time_with_counting(shape, choice.cost)](Progress progress) {
    progress.fraction /= stretch;
    if (resources_.monitor) resources_.monitor(progress);
  };
}

void Workspace::write(const std::function<void(storage::StoreWriter&)>& work) {
  storage::StoreWriter writer(*store_);
  work(writer);
  writer.close();
  stored_ = Lookup(store_->tables(), cache_bytes());
}

const storage::Store& Workspace::create_store() {
  if (store_->manifest().id.empty()) write([](storage::StoreWriter&) {});
  return *store_;
}

void Workspace::cut_back(
    const std::function<std::optional<storage::Cut>(const storage::Store&)>& decide) {
  write([&](storage::StoreWriter& writer) { writer.cut_back(decide(*store_)); });
}

View Workspace::solve(const Shape& shape, const Watcher& watcher) {
  if (auto stored = find_stored(shape)) return *stored;
  const Choice choice = plan(shape);
  require_fit(shape, choice.cost, resources_, store_->path());
  write([&](storage::StoreWriter& writer) {
    const Shape part = View::sieved_part(shape);
    std::shared_ptr<WritableTable> table = writer.begin(shape);
    if (watcher) table = std::make_shared<WatchedTable>(table, part, watcher);
    const Findings findings = choice.backend->extend(*table, part, begin(shape, choice));
    writer.complete(shape, View(table, shape, findings).tally(resources_));
  });
  return find_stored(shape).value();
}

View Workspace::survey(const Shape& shape) const {
  const Choice choice = plan(shape, Job::Keep::Findings);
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
    if (announce_ && !choice.cost.gpu.empty()) announce_(choice);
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
