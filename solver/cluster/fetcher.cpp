#include "solver/cluster/fetcher.hpp"

#include <algorithm>
#include <utility>

namespace chomp::cluster {

std::size_t Fetcher::expected_bytes(Span segment) const {
  return sizeof(Download) + static_cast<std::size_t>(bytes_per_rank_ * segment.size());
}

void Fetcher::fetch_for(const Segment& segment) {
  Inputs& inputs = inputs_[segment.span.first] = {&segment};
  for (const Span child : sieve_.lists_to_read(segment)) {
    if (ListCache::List list = sieve_.lists().find(child)) {
      inputs.cached.push_back(std::move(list));
      continue;
    }
    Download& wanted = *inputs.downloads.emplace_back(&download(child));
    ++wanted.users;
    if (wanted.missing == 0) continue;
    wanted.waiting.push_back(&inputs);
    ++inputs.awaited;
  }
  count_down(inputs);
}

Fetcher::Download& Fetcher::download(Span segment) {
  const auto [entry, is_new] = downloads_.try_emplace(segment.first);
  if (is_new) {
    entry->second.span = segment;
    entry->second.missing = segment.size();
    expected_bytes_ += expected_bytes(segment);
    layout_.for_each_piece(segment, [&](int node, Span piece) {
      messenger_.send(node, {Kind::Fetch, piece});
    });
  }
  return entry->second;
}

void Fetcher::receive(Span piece, std::vector<PackedBlock> blocks) {
  Download& download = std::prev(downloads_.upper_bound(piece.first))->second;
  std::move(blocks.begin(), blocks.end(), std::back_inserter(download.blocks));
  download.missing -= piece.size();
  if (download.missing > 0) return;
  for (Inputs* const inputs : std::exchange(download.waiting, {})) count_down(*inputs);
}

void Fetcher::count_down(Inputs& inputs) {
  if (--inputs.awaited > 0) return;
  sieve_.scheduler().start(*inputs.segment, [this, &inputs] {
    for (Download* const download : inputs.downloads) join(*download);
  });
}

void Fetcher::join(Download& download) {
  const std::scoped_lock lock(download.joining);
  if (download.list) return;
  std::vector<PackedBlock> blocks = std::move(download.blocks);
  std::ranges::sort(blocks, {}, &PackedBlock::first);
  std::size_t all_bytes = 0;
  for (const PackedBlock& block : blocks) all_bytes += block.bytes.size();
  PList list(download.span, all_bytes);
  for (const auto& [first, bytes] : blocks) list.add(first, bytes);
  download.list = sieve_.lists().add(std::move(list));
  expected_bytes_ -= expected_bytes(download.span);
}

void Fetcher::finish(Span segment) {
  const auto inputs = inputs_.extract(segment.first);
  for (Download* const download : inputs.mapped().downloads) {
    if (--download->users == 0) downloads_.erase(Rank{download->span.first});
  }
}

}  // namespace chomp::cluster
