#include "library/search/search_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solver/machine/limits.hpp"

namespace chomp {
namespace {

bool is_own(const storage::Hold& hold, int rows) {
  return hold.holder == Holder::Search && hold.shape.rows() == rows;
}

}  // namespace

SearchTables::SearchTables(storage::StoreWriter& writer, const SearchBudget& budget,
                           const Resources& resources)
    : writer_(writer),
      store_(writer.store()),
      budget_(budget),
      resources_(resources),
      bytes_before_(static_cast<double>(store_.block_bytes())) {}

double SearchTables::disk_left() const {
  const auto free = static_cast<double>(free_disk(store_.path()));
  if (!budget_.keeps_tables) return std::min(budget_.disk, free + held_bytes());
  return std::min(budget_.disk - static_cast<double>(store_.block_bytes()) + bytes_before_, free);
}

double SearchTables::held_bytes() const {
  double bytes = 0;
  for (int rows = budget_.fewest_rows; rows <= budget_.most_rows; ++rows) {
    bytes += disk_held_by_search(store_, rows);
  }
  return bytes;
}

void SearchTables::release(int rows) {
  const auto goes = [rows](const storage::Hold& hold) { return is_own(hold, rows); };
  if (std::ranges::none_of(store_.manifest().holds, goes)) return;
  writer_.change([&](storage::Manifest& manifest) { manifest.release(goes); });
  storage::move_guests_out(writer_, resources_);
}

std::optional<Box> SearchTables::left_by_larger_search(int rows) const {
  if (disk_held_by_search(store_, rows) == 0) return std::nullopt;
  for (const storage::Hold& hold : store_.manifest().holds) {
    const Box box = hold.shape.bounds();
    if (is_own(hold, rows) && !is_within_positions(box, budget_)) return box;
  }
  return std::nullopt;
}

void SearchTables::release_unless_larger(int rows) {
  if (!left_by_larger_search(rows) || held_bytes() > budget_.disk) release(rows);
}

void SearchTables::remark_on_larger() const {
  for (int rows = budget_.fewest_rows; rows <= budget_.most_rows; ++rows) {
    if (const auto box = left_by_larger_search(rows)) {
      resources_.remark(fmt::format(
          "the table {0} of a larger search stays: chomp drop {0} frees it", to_string(*box)));
    }
  }
}

void SearchTables::make_room(const SearchPlan::Step& step) {
  for (int rows = budget_.fewest_rows; rows <= budget_.most_rows; ++rows) {
    if (kDiskMargin * step.cost.disk_bytes + held_bytes() <= disk_left()) return;
    if (rows != step.box.rows) release(rows);
  }
}

void SearchTables::hand_over() {
  const auto is_left = [this](const storage::Hold& hold) {
    const int rows = hold.shape.rows();
    return is_own(hold, rows) && rows >= budget_.fewest_rows && rows <= budget_.most_rows;
  };
  if (std::ranges::none_of(store_.manifest().holds, is_left)) return;
  writer_.change([&](storage::Manifest& manifest) {
    for (storage::Hold hold : manifest.holds_where(is_left)) {
      hold.holder = Holder::User;
      manifest.settle(hold);
    }
    manifest.release(is_left);
  });
}

void SearchTables::forget_narrower_holds(int rows) {
  const std::vector<storage::Hold> own = store_.manifest().holds_where(
      [rows](const storage::Hold& hold) { return is_own(hold, rows); });
  if (own.size() < 2) return;
  writer_.change([&](storage::Manifest& manifest) {
    manifest.release([&](const storage::Hold& hold) {
      return is_own(hold, rows) && hold.shape < own.back().shape;
    });
  });
}

}  // namespace chomp
