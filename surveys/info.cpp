#include "surveys/info.hpp"

#include <algorithm>

#include "storage/manifest.hpp"
#include "storage/store.hpp"
#include "workspace/workspace.hpp"

namespace chomp {

StoreInfo store_info(const Workspace& workspace) {
  const storage::Store& store = workspace.store();
  const storage::Manifest& manifest = store.manifest();
  StoreInfo info{store.path(),           storage::kFormatVersion, manifest.id,
                 manifest.layout.shards, store.bytes(),           {}};
  for (const auto& table : store.tables()) {
    for (const auto& [box, tally] : manifest.boxes) {
      if (box.rows != table->rows()) continue;
      const Rank needed = box_size(View::sieved_part(box)).value();
      const double share =
          static_cast<double>(std::min(table->solved(), needed)) / static_cast<double>(needed);
      info.boxes.push_back({box, box_size(box).value() - 1, share, tally});
    }
  }
  return info;
}

}  // namespace chomp
