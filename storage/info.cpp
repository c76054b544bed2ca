#include "storage/info.hpp"

#include <algorithm>

namespace chomp::storage {

StoreInfo info(const Store& store) {
  const Manifest& manifest = store.require_present().manifest();
  StoreInfo info{store.path(),           manifest.format, manifest.id,
                 manifest.layout.shards, store.bytes(),   {}};
  for (const Hold& hold : manifest.holds) {
    const auto table = store.table(hold.table);
    const Rank needed = manifest.end_of(hold);
    const auto share = [needed](Rank end) {
      return static_cast<double>(std::min(end, needed)) / static_cast<double>(needed);
    };
    std::optional<Shape> within;
    if (manifest.is_guest(hold) && hold.width > 0) within = table->frame().cut_to(hold.width);
    const std::uint64_t positions = hold.shape.size().value() - 1;
    std::optional<Summary> summary;
    if (hold.tally)
      summary = {hold.shape.bounds(), positions, hold.tally->count, hold.tally->digest};
    info.shapes.push_back({hold.shape, positions, share(table->solved()), summary, hold.holder,
                           within, manifest.makers_of(hold.table, needed),
                           share(manifest.tables.at(hold.table).proof.proved)});
  }
  return info;
}

}  // namespace chomp::storage
