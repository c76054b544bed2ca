#include "chomp/analysis/query.hpp"

#include <algorithm>
#include <utility>

#include "chomp/analysis/machine.hpp"
#include "chomp/analysis/solve.hpp"
#include "chomp/solver/error.hpp"
#include "chomp/solver/theorems.hpp"
#include "chomp/solver/threads.hpp"

namespace chomp {
namespace {

/// The limit is a size, not a time, so that every machine answers the same positions.
bool is_quick(Box part) {
  const double size = approximate_size(part);
  return size <= 2e10 && size / estimate_rarity(part) <= 2.5e7;
}

}  // namespace

Oracle::Oracle(const std::filesystem::path& store, const Resources& resources)
    : Oracle(stored_tables(store), resources) {}

Oracle::Oracle(Tables tables, const Resources& resources)
    : resources_(with_defaults(resources)),
      tables_(std::move(tables)),
      stored_(tables_, cache_bytes()),
      computed_({}, 0) {}

std::size_t Oracle::cache_bytes() const {
  return std::min<std::size_t>(resources_.memory / 8, 160 << 20U);
}

bool Oracle::compute(Box bounds) {
  Box part = sieved_part(bounds.upright());
  if (!is_quick(part)) return false;
  auto& table = memory_tables_[part.rows];
  if (!table) table = std::make_shared<MemoryTable>(part.rows);
  // A table that is needed again grows fourfold, so that a batch extends it only a few times.
  const int ample = widest_within(part.rows, 4 * table->solved());
  while (part.cols < ample && is_quick({part.rows, part.cols + 1})) ++part.cols;

  Resources left = resources_;
  double taken = 2.0 * static_cast<double>(cache_bytes());
  for (const auto& [rows, other] : memory_tables_) {
    const Box held{rows, widest_within(rows, other->solved()) + 1};
    if (other != table) taken += estimate_solve(held, 0, 1, left.memory).disk_bytes;
  }
  left.memory = static_cast<std::uint64_t>(std::max(1.0, static_cast<double>(left.memory) - taken));
  try {
    extend_in_memory(*table, part.cols, left);
  } catch (const NoThread&) {
    throw;
  } catch (const LimitError&) {
    return false;
  }
  Tables tables;
  for (const auto& [rows, each] : memory_tables_) tables.push_back(each);
  computed_ = Lookup(tables, cache_bytes());
  return true;
}

Answer Oracle::query(const Position& position) {
  const auto answer = [&](std::vector<Bite> moves, Source source) {
    return Answer{position, moves.empty() ? Outcome::P : Outcome::N, std::move(moves), source};
  };
  if (auto moves = stored_.winning_moves(position)) return answer(*moves, Source::Store);
  if (auto moves = winning_moves_by_theorem(position)) return answer(*moves, Source::Theorem);
  if (auto moves = computed_.winning_moves(position)) return answer(*moves, Source::Computed);
  if (compute(position.bounds())) {
    return answer(computed_.winning_moves(position).value(), Source::Computed);
  }
  const Box box = position.bounds();
  return {.position = position, .remedy = Remedy{box, estimate(box, tables_, resources_)}};
}

Outcome Oracle::outcome(const Position& position) {
  for (Lookup* const lookup : {&stored_, &computed_}) {
    if (const Outcome known = lookup->outcome(position); known != Outcome::Unknown) return known;
  }
  return query(position).outcome;
}

}  // namespace chomp
