#include "chomp/analysis/lookup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/solver/error.hpp"

namespace chomp {
namespace {

std::vector<Bite> probe_children(TableReader& reader, const Position& position) {
  const Ranker& ranker = reader.ranker();
  const std::vector<int>& rows = position.rows();
  const Rank rank = ranker.rank(rows);
  std::vector<Bite> moves;
  // Going up a column, each bite leaves the rank of the one below it, less its own row's loss.
  for (int kept = 0; kept < position.width(); ++kept) {
    Rank child = rank;
    for (int row = position.height() - 1; row >= 0; --row) {
      if (rows[row] <= kept) continue;
      const int k = ranker.box().rows - row;
      child -= ranker.size(k, rows[row] - 1) - ranker.size(k, kept - 1);
      if (reader.is_p(child)) moves.push_back({row + 1, kept + 1});
    }
  }
  if (reader.is_p(rank) != moves.empty()) {
    throw StoreError(fmt::format(
        "the store is damaged: the value of {} contradicts its children's; run chomp check",
        to_string(position)));
  }
  std::sort(moves.begin(), moves.end());
  return moves;
}

}  // namespace

Lookup::Lookup(const Tables& tables, std::size_t cache_bytes) {
  // Shares go by size, so that small tables do not starve a large one.
  double total = 1;
  for (const auto& table : tables) total += static_cast<double>(table->solved());
  readers_.reserve(tables.size());
  for (const auto& table : tables) {
    const double share = static_cast<double>(table->solved()) / total;
    readers_.emplace_back(
        table, (1U << 20U) + static_cast<std::size_t>(share * static_cast<double>(cache_bytes)));
  }
}

TableReader* Lookup::holder(const Position& position) {
  for (TableReader& reader : readers_) {
    if (reader.ranker().box().contains(position.bounds()) &&
        reader.ranker().rank(position.rows()) < reader.solved()) {
      return &reader;
    }
  }
  return nullptr;
}

std::optional<Position> Lookup::transpose(const Position& position) const {
  const bool fits = std::any_of(readers_.begin(), readers_.end(), [&](const TableReader& reader) {
    return reader.ranker().box().contains(position.bounds().transposed());
  });
  return fits ? std::optional(position.transposed()) : std::nullopt;
}

bool Lookup::is_mirrored(const Position& position) const {
  const int side = position.width();
  return position.height() == side &&
         std::any_of(readers_.begin(), readers_.end(), [side](const TableReader& reader) {
           const Box box = reader.ranker().box();
           return box.contains({side, side - 1}) &&
                  reader.ranker().size(box.rows, side - 1) <= reader.solved();
         });
}

Outcome Lookup::outcome(const Position& position) {
  const auto value = [](bool is_p) { return is_p ? Outcome::P : Outcome::N; };
  if (TableReader* const reader = holder(position)) {
    return value(reader->is_p(reader->ranker().rank(position.rows())));
  }
  if (const auto other = transpose(position); other && holder(*other) != nullptr) {
    return outcome(*other);
  }
  return is_mirrored(position) ? value(position.is_hook()) : Outcome::Unknown;
}

std::optional<std::vector<Bite>> Lookup::winning_moves(const Position& position) {
  if (TableReader* const reader = holder(position)) return probe_children(*reader, position);
  if (const auto other = transpose(position)) {
    if (TableReader* const reader = holder(*other)) {
      return transposed(probe_children(*reader, *other));
    }
  }
  if (!is_mirrored(position)) return std::nullopt;
  // Any bite off the first row and column keeps both sides, so it wins only by leaving the hook.
  std::vector<Bite> moves;
  if (!position.is_hook()) moves.push_back({2, 2});
  for (int at = 2; at <= position.width(); ++at) {
    for (const Bite bite : {Bite{1, at}, Bite{at, 1}}) {
      if (outcome(position.after(bite)) == Outcome::P) moves.push_back(bite);
    }
  }
  std::sort(moves.begin(), moves.end());
  return moves;
}

}  // namespace chomp
