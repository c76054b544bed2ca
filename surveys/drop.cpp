#include "surveys/drop.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chomp/error.hpp"
#include "solver/cost/cost_model.hpp"
#include "storage/store.hpp"
#include "workspace/workspace.hpp"

namespace chomp {
namespace {

/// The width to which the table is cut.
int width_to_keep(const std::vector<storage::ShapeRecord>& listed, const Shape& shape,
                  std::optional<int> cols) {
  if (listed.empty() || listed.back().shape.cols() < shape.cols()) {
    throw InputError(fmt::format("the store has no table of {}: chomp info lists what it has",
                                 to_string(shape)));
  }
  const Shape& widest = listed.back().shape;
  if (!cols && widest != shape) {
    throw InputError(fmt::format(
        "{0} is the start of {1}: drop that first, or give --to COLS to cut their table back",
        to_string(shape), to_string(widest)));
  }
  if (!cols) return listed.size() == 1 ? 0 : listed[listed.size() - 2].shape.cols();
  if (*cols >= shape.cols()) {
    throw InputError(fmt::format("--to must be below {}, the width of {} as it is stored",
                                 shape.cols(), to_string(shape)));
  }
  const auto belongs = [&](int width) {
    const Shape rest = shape.cut_to(width);
    return rest.frame() == shape.frame() && View::as_stored(rest) == rest;
  };
  if (*cols > 0 && !belongs(*cols)) {
    int least = *cols;
    while (least < shape.cols() && !belongs(least)) ++least;
    throw InputError(fmt::format(
        "{} does not belong in the table of {}: keep at least {} columns, or give --to 0",
        to_string(shape.cut_to(*cols)), to_string(shape), least));
  }
  return *cols;
}

/// Says in `dropped` what the cut is expected to do.
storage::Cut plan_cut(const storage::Store& store, const Shape& shape, std::optional<int> cols,
                      Dropped& dropped) {
  const std::vector<storage::ShapeRecord> listed = store.manifest().records_of(shape.frame());
  const int width = width_to_keep(listed, shape, cols);
  storage::Cut cut{listed.front().table};
  dropped = {};
  for (const storage::ShapeRecord& record : listed) {
    if (record.shape.cols() <= width) {
      cut.kept.push_back(record);
    } else {
      dropped.shapes.push_back(record.shape);
    }
  }
  const Rank solved = store.solved(shape.frame());
  if (width > 0) {
    dropped.kept = shape.cut_to(width);
    cut.end = std::min(solved, View::sieved_part(*dropped.kept).size().value());
    if (cut.kept.empty() || cut.kept.back().shape != dropped.kept) {
      cut.kept.push_back({*dropped.kept, cut.table});
    }
  }
  dropped.bytes = static_cast<std::uint64_t>(
      cost::block_bytes(listed.back().shape, static_cast<double>(solved - cut.end)));
  return cut;
}

}  // namespace

Dropped drop(Workspace& workspace, const Shape& shape, std::optional<int> cols, bool dry_run) {
  const std::uint64_t before = workspace.store().bytes();
  const auto freed = [&] { return before - std::min(before, workspace.store().bytes()); };
  const Shape stored = View::as_stored(shape);
  Dropped dropped;
  if (!dry_run && !workspace.store().manifest().unfinished_cuts.empty()) {
    workspace.cut_back([](const storage::Store&) { return std::nullopt; });
    const auto listed = workspace.store().manifest().records_of(stored.frame());
    if (listed.empty() || listed.back().shape.cols() < stored.cols())
      return {.shapes = {}, .kept = {}, .bytes = freed()};
  }
  plan_cut(workspace.store(), stored, cols, dropped);
  if (dry_run) return dropped;

  workspace.cut_back([&](const storage::Store& store) {
    storage::Cut cut = plan_cut(store, stored, cols, dropped);
    if (dropped.kept && !cut.kept.back().tally) {
      const auto view = View::find(store.tables(), *dropped.kept);
      const bool is_whole = cut.end == View::sieved_part(*dropped.kept).size();
      if (is_whole) cut.kept.back().tally = view.value().tally(workspace.resources());
    }
    return cut;
  });
  dropped.bytes = freed();
  return dropped;
}

}  // namespace chomp
