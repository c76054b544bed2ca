#include "surveys/info.hpp"

#include <algorithm>

#include "storage/manifest.hpp"
#include "storage/store.hpp"
#include "workspace/workspace.hpp"

namespace chomp {

StoreInfo store_info(const Workspace& workspace) {
  const storage::Store& store = workspace.store();
  const storage::Manifest& manifest = store.manifest();
  StoreInfo info{store.path(),           manifest.format(), manifest.id,
                 manifest.layout.shards, store.bytes(),     {}};
  for (const auto& table : store.tables()) {
    for (const auto& [shape, id, tally] : manifest.records) {
      if (shape.frame() != table->frame()) continue;
      const Rank needed = View::sieved_part(shape).size().value();
      const double share =
          static_cast<double>(std::min(table->solved(), needed)) / static_cast<double>(needed);
      info.shapes.push_back({shape, shape.size().value() - 1, share, tally});
    }
  }
  return info;
}

}  // namespace chomp
