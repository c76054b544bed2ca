#include "surveys/info.hpp"

#include <algorithm>

#include "storage/manifest.hpp"
#include "storage/store.hpp"
#include "workspace/workspace.hpp"

namespace chomp {

StoreInfo store_info(const Workspace& workspace) {
  const storage::Store& store = workspace.store();
  const storage::Manifest& manifest = store.manifest();
  StoreInfo info{store.path(),           manifest.format, manifest.id,
                 manifest.layout.shards, store.bytes(),   {}};
  for (const storage::Hold& hold : manifest.holds) {
    const auto table = store.table(hold.table);
    const Rank needed = manifest.end_of(hold);
    const double share =
        static_cast<double>(std::min(table->solved(), needed)) / static_cast<double>(needed);
    std::optional<Shape> within;
    if (manifest.is_guest(hold)) within = table->frame().cut_to(hold.width);
    info.shapes.push_back({hold.shape, hold.shape.size().value() - 1, share, hold.tally,
                           hold.holder, within, manifest.makers_of(hold.table, needed)});
  }
  return info;
}

}  // namespace chomp
