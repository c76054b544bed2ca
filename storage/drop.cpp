#include "storage/drop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "chomp/error.hpp"
#include "solver/cost/cost_model.hpp"
#include "storage/holds.hpp"

namespace chomp::storage {
namespace {

/// Throws InputError unless the table of `shape` can be cut back to that width.
void require_width(const Shape& shape, int cols) {
  if (cols < 0 || cols >= shape.cols()) {
    throw InputError(fmt::format("--to must be below {}, the width of {} as it is stored",
                                 shape.cols(), to_string(shape)));
  }
  const auto belongs = [&](int width) {
    const Shape rest = shape.cut_to(width);
    return rest.frame() == shape.frame() && View::as_stored(rest) == rest;
  };
  if (cols > 0 && !belongs(cols)) {
    int least = cols;
    while (least < shape.cols() && !belongs(least)) ++least;
    throw InputError(fmt::format(
        "{} does not belong in the table of {}: keep at least {} columns, or give --to 0",
        to_string(shape.cut_to(cols)), to_string(shape), least));
  }
}

/// The hold that a table is cut back to. It is not counted yet.
Hold hold_to_keep(const Store& store, const Shape& kept) {
  const std::optional<View> view = store.find(kept);
  return view ? store.manifest().hold_on(*view, Holder::User)
              : store.manifest().own_hold(kept, Holder::User);
}

/// What a drop does to the manifest.
struct Change {
  std::vector<Shape> released;  // By width.
  std::optional<Hold> added;

  void operator()(Manifest& manifest) const {
    if (added) manifest.settle(*added);
    manifest.release(
        [this](const Hold& hold) { return std::ranges::count(released, hold.shape) > 0; });
  }
};

Change plan_change(const Store& store, const Shape& shape, std::optional<int> cols) {
  std::set<Shape> held;
  for (const Hold& hold : store.manifest().holds) {
    if (hold.shape.frame() == shape.frame()) held.insert(hold.shape);
  }
  if (cols ? held.lower_bound(shape) == held.end() : !held.contains(shape)) return {};
  if (!cols) return {{shape}, {}};
  require_width(shape, *cols);
  Change change{{held.lower_bound(shape.frame().cut_to(*cols + 1)), held.end()}, {}};
  if (*cols > 0) change.added = hold_to_keep(store, shape.cut_to(*cols));
  return change;
}

/// What `change` would do, with an estimate of the bytes.
Dropped foresee(const Store& store, const Shape& shape, const Change& change) {
  Dropped dropped;
  dropped.shapes = change.released;
  Manifest after = store.manifest();
  change(after);
  std::set<TableId> touched;
  for (const Hold& hold : store.manifest().holds) {
    if (std::ranges::count(change.released, hold.shape) > 0) touched.insert(hold.table);
  }
  for (const Hold& hold : after.holds) {
    if (hold.shape.frame() == shape.frame()) {
      dropped.kept = std::max(dropped.kept.value_or(hold.shape), hold.shape);
    } else if (touched.contains(hold.table)) {
      dropped.guests.push_back(hold.shape);
    }
  }

  double bytes = 0;
  const std::vector<Hold> movers = costly_guests(after);
  for (const Hold& guest : movers) {
    bytes -= cost::block_bytes(guest.shape, guest.shape.approximate_size());
  }
  for (const TableId id : touched) {
    const auto table = store.table(id);
    const Rank needed =
        after.needed(id, [&](const Hold& hold) { return std::ranges::count(movers, hold) == 0; });
    if (needed >= table->solved()) continue;
    bytes += cost::block_bytes(table->begun(), static_cast<double>(table->solved() - needed));
  }
  dropped.bytes = static_cast<std::uint64_t>(std::max(0.0, bytes));
  return dropped;
}

}  // namespace

Dropped drop(Store& store, const Shape& shape, const DropOptions& options,
             const Resources& resources) {
  static_cast<void>(store.require_present());
  const bool dry_run = options.dry_run;
  const Shape stored = View::as_stored(shape);
  const auto plan = [&] {
    Change change = plan_change(store, stored, options.to);
    const bool finishes_another = !dry_run && (!store.manifest().unfinished_cuts.empty() ||
                                               !costly_guests(store.manifest()).empty());
    if (!change.released.empty() || finishes_another) return change;
    throw InputError(fmt::format("the store does not hold {}: chomp info lists what it holds",
                                 to_string(stored)));
  };
  Dropped dropped = foresee(store, stored, plan());
  if (dry_run) return dropped;

  const std::uint64_t before = store.bytes();
  StoreWriter writer(store);
  Change change = plan();  // The store is locked now, and may have changed.
  dropped = foresee(store, stored, change);
  if (const auto view = change.added ? store.find(change.added->shape) : std::nullopt) {
    change.added->tally = view->tally(resources);
  }
  writer.change(change);
  move_guests_out(writer, resources);
  writer.close();
  dropped.bytes = before - std::min(before, store.bytes());
  dropped.lacks_room = !store.manifest().unfinished_cuts.empty();
  return dropped;
}

}  // namespace chomp::storage
