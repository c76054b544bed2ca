#include "chomp/analysis/chomp.hpp"

#include <cstdlib>
#include <deque>
#include <mutex>
#include <utility>

#include "chomp/analysis/census.hpp"
#include "chomp/analysis/export.hpp"
#include "chomp/analysis/grundy.hpp"
#include "chomp/analysis/openings.hpp"
#include "chomp/analysis/query.hpp"
#include "chomp/analysis/solve.hpp"
#include "chomp/storage/store.hpp"

namespace chomp {

std::string_view version() {
  return CHOMP_VERSION;
}

std::filesystem::path default_store() {
  const char* const preset = std::getenv("CHOMP_DB");
  return preset == nullptr || *preset == '\0' ? "chomp.db" : preset;
}

struct Solver::Queries {
  std::mutex mutex;  // Guards the members below.
  std::optional<storage::Store> store;
  std::optional<Oracle> oracle;
};

Solver::Solver(std::filesystem::path store, Resources resources)
    : store_(std::move(store)),
      resources_(std::move(resources)),
      queries_(std::make_shared<Queries>()) {
  if (store_.empty()) throw InputError("a store needs the name of a directory");
  if (resources_.threads < 0 || resources_.threads > kMaxThreads) {
    throw InputError("the threads must be from 1 to " + std::to_string(kMaxThreads));
  }
}

Summary Solver::solve(Box box) const {
  const Tally tally = tally_of(chomp::solve(box, store_, resources_), resources_);
  return {box, box_size(box).value() - 1, tally.count, tally.digest};
}

BoardGrid<std::vector<Bite>> Solver::table(Box box) const {
  return openings(chomp::solve(box, store_, resources_), resources_);
}

PositionSource Solver::p_positions(Box box) const {
  return [stream = PositionStream(chomp::solve(box, store_, resources_)),
          waiting = std::deque<Position>()]() mutable -> std::optional<Position> {
    const auto keep = [&waiting](std::span<const int> rows) {
      waiting.emplace_back(std::vector(rows.begin(), rows.end()));
    };
    for (bool more = true; more && waiting.empty();) more = stream.advance(keep);
    if (waiting.empty()) return std::nullopt;
    Position next = std::move(waiting.front());
    waiting.pop_front();
    return next;
  };
}

Answer Solver::query(const Position& position) const {
  const std::scoped_lock lock(queries_->mutex);
  if (!queries_->store || !queries_->store->is_current()) {
    queries_->oracle.emplace(queries_->store.emplace(store_).tables(), resources_);
  }
  return queries_->oracle->query(position);
}

std::vector<int> Solver::grundy(const std::vector<Position>& positions) const {
  return grundy_values(positions, resources_);
}

BoardGrid<std::uint64_t> Solver::grundy_table(Box box) const {
  return chomp::grundy_table(box, resources_);
}

}  // namespace chomp
