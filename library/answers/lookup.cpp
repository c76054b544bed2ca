#include "library/answers/lookup.hpp"

namespace chomp {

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

Outcome Lookup::outcome(const Position& position) {
  for (View::Reader& reader : readers_) {
    if (const Outcome known = reader.outcome(position); known != Outcome::Unknown) return known;
  }
  return Outcome::Unknown;
}

std::optional<std::vector<Bite>> Lookup::winning_moves(const Position& position) {
  for (View::Reader& reader : readers_) {
    if (auto moves = reader.winning_moves(position)) return moves;
  }
  return std::nullopt;
}

}  // namespace chomp
