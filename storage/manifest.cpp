#include "storage/manifest.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <rocksdb/env.h>

#include <algorithm>
#include <ctime>
#include <tuple>

#include "chomp/version.hpp"
#include "storage/sealed.hpp"

namespace chomp::storage {

std::string name_of_table(TableId table) {
  return table < kFirstShapeTable ? fmt::format("{} rows", table)
                                  : fmt::format("the shapes of table {}", table);
}

Maker maker_on(std::string device) {
  return {std::string(version()), std::string(commit()), std::move(device),
          fmt::format("{:%F}", fmt::gmtime(std::time(nullptr)))};
}

Manifest Manifest::fresh(Layout layout) {
  Manifest manifest;
  manifest.format = kNewestFormat;
  manifest.id = rocksdb::Env::Default()->GenerateUniqueId();
  manifest.layout = layout;
  return manifest;
}

std::optional<TableId> Manifest::table_of(const Shape& frame) const {
  for (const auto& [table, record] : tables) {
    if (record.frame == frame) return table;
  }
  return std::nullopt;
}

std::vector<Hold> Manifest::holds_where(const HoldFilter& matches) const {
  std::vector<Hold> found;
  std::ranges::copy_if(holds, std::back_inserter(found), matches);
  return found;
}

bool Manifest::is_guest(const Hold& hold) const {
  return tables.at(hold.table).frame != hold.shape.frame();
}

Rank Manifest::end_of(const Hold& hold) const {
  return tables.at(hold.table).frame.cut_to(hold.width).size().value_or(~Rank{0});
}

Rank Manifest::needed(TableId table, const HoldFilter& counts) const {
  const Hold* widest = nullptr;
  for (const Hold& hold : holds) {
    if (hold.table != table || !counts(hold)) continue;
    if (widest == nullptr || hold.width > widest->width) widest = &hold;
  }
  return widest == nullptr ? 0 : end_of(*widest);
}

std::vector<Maker> Manifest::makers_of(TableId table, Rank end) const {
  std::vector<Maker> found;
  for (const auto& [first, maker] : tables.at(table).makers) {
    if (first < end && std::ranges::count(found, maker) == 0) found.push_back(maker);
  }
  return found;
}

Hold Manifest::own_hold(const Shape& shape, Holder holder) const {
  const Shape stored = View::as_stored(shape);
  return {stored, holder, table_of(stored.frame()).value(), View::sieved_part(stored).cols()};
}

Hold Manifest::hold_on(const View& view, Holder holder) const {
  return {View::as_stored(view.shape()), holder, table_of(view.table()->frame()).value(),
          view.part().cols()};
}

TableId Manifest::add_table(const Shape& frame) {
  if (const auto listed = table_of(frame)) return *listed;
  if (!frame.is_box()) last_shape_table = std::max(kFirstShapeTable, last_shape_table + 1);
  const TableId table = frame.is_box() ? frame.rows() : last_shape_table;
  tables.emplace(table, TableRecord{frame});
  return table;
}

void Manifest::add(const Hold& hold) {
  const auto order = [](const Hold& of) {
    const bool is_box = of.shape.is_box();
    return std::tuple(!is_box, is_box ? of.shape.rows() : of.table, of.shape, of.holder, of.table);
  };
  const auto at = std::ranges::partition_point(
      holds, [&](const Hold& other) { return order(other) < order(hold); });
  if (at == holds.end() || order(*at) != order(hold)) {
    holds.insert(at, hold);
  } else if (hold.tally) {
    at->tally = hold.tally;
  }
}

void Manifest::settle(const Hold& hold) {
  add(hold);
  if (!hold.tally) return;
  release([&](const Hold& other) {
    return other.shape == hold.shape && other.holder == hold.holder && other.table != hold.table;
  });
}

void Manifest::release(const HoldFilter& goes) {
  std::map<TableId, Rank> released;
  for (const Hold& hold : holds_where(goes)) {
    released[hold.table] = std::max(released[hold.table], end_of(hold));
  }
  std::erase_if(holds, goes);
  for (const auto& [table, end] : released) {
    const Rank kept = needed(table, [](const Hold&) { return true; });
    if (kept < end) cut(table, kept);
    if (kept == 0) tables.erase(table);
  }
}

void Manifest::cut(TableId table, Rank end) {
  Rank& listed = unfinished_cuts.try_emplace(table, end).first->second;
  listed = std::min(listed, end);
  set_makers(table, end, {});
  ProofMark& proof = tables.at(table).proof;
  proof = {std::min(proof.proved, end), proof.stopped_at < end ? proof.stopped_at : 0};
  ++cuts_made;
}

void Manifest::set_makers(TableId table, Rank first, const std::vector<Maker>& makers) {
  auto& listed = tables.at(table).makers;
  listed.erase(listed.lower_bound(first), listed.end());
  for (const Maker& maker : makers) {
    if (listed.empty() || listed.rbegin()->second != maker) listed.emplace(first, maker);
  }
}

}  // namespace chomp::storage
