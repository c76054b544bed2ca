#include "chomp/analysis/info.hpp"

#include <algorithm>

#include "chomp/storage/sealed_file.hpp"
#include "chomp/storage/store.hpp"

namespace chomp {

StoreInfo store_info(const std::filesystem::path& path) {
  const storage::Store store = storage::Store(path).require_present();
  const storage::Manifest& manifest = store.manifest();
  StoreInfo info{path, storage::kFormatVersion, manifest.id, manifest.layout.shards, store.bytes(),
                 {}};
  for (const auto& table : store.tables()) {
    for (const auto& [box, tally] : manifest.boxes) {
      if (box.rows != table->rows()) continue;
      const Rank needed = box_size(sieved_part(box)).value();
      const double share =
          static_cast<double>(std::min(table->solved(), needed)) / static_cast<double>(needed);
      info.boxes.push_back({box, box_size(box).value() - 1, share, tally});
    }
  }
  return info;
}

}  // namespace chomp
