#include "storage/holds.hpp"

#include <algorithm>

#include "chomp/error.hpp"
#include "solver/cost/cost_model.hpp"
#include "solver/machine/limits.hpp"
#include "storage/errors.hpp"
#include "storage/transfer.hpp"

namespace chomp::storage {

std::vector<Hold> costly_guests(const Manifest& manifest) {
  std::vector<Hold> guests = manifest.holds_where([&](const Hold& hold) {
    if (!manifest.is_guest(hold)) return false;
    const Rank hosts =
        manifest.needed(hold.table, [&](const Hold& other) { return !manifest.is_guest(other); });
    const Rank end = manifest.end_of(hold);
    return end > hosts && (end - hosts) / 2 > View::sieved_part(hold.shape).size();
  });
  std::ranges::sort(guests, std::greater(), &Hold::width);
  return guests;
}

void move_guests_out(StoreWriter& writer, const Resources& resources) {
  const Store& store = writer.store();
  for (const Hold& guest : costly_guests(store.manifest())) {
    const double bytes = cost::block_bytes(guest.shape, guest.shape.approximate_size());
    if (2 * bytes > static_cast<double>(free_disk(store.path()))) continue;
    try {
      Extract::find(store, guest.shape).value().transfer_to(writer, guest.holder, resources);
    } catch (const DiskFull&) {
      return;  // It is as safe where it is.
    } catch (const LimitError&) {
      continue;
    }
  }
}

void hold_covered(StoreWriter& writer, const View& view, Holder holder,
                  const Resources& resources) {
  Hold hold = writer.store().manifest().hold_on(view, holder);
  hold.tally = view.tally(resources);
  writer.complete(hold);
}

void complete_covered_holds(StoreWriter& writer, const Resources& resources) {
  const Store& store = writer.store();
  for (const Hold& begun : store.manifest().holds_where([](const Hold& h) { return !h.tally; })) {
    const std::optional<View> view = store.find_held(begun.shape, begun.holder);
    if (view) hold_covered(writer, *view, begun.holder, resources);
  }
}

}  // namespace chomp::storage
