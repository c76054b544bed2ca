#include "chomp/solver/cluster/depot.hpp"

#include <utility>

namespace chomp::cluster {

std::vector<PackedBlock> pack(const std::vector<EncodedBlock>& blocks) {
  std::vector<PackedBlock> packed;
  packed.reserve(blocks.size());
  for (const EncodedBlock& block : blocks) packed.push_back({block.span.first, block.bytes});
  return packed;
}

std::vector<EncodedBlock> unpack(std::vector<PackedBlock> blocks) {
  std::vector<EncodedBlock> encoded;
  for (PackedBlock& packed : blocks) {
    const Block block = decode_block(packed.first, packed.bytes);
    encoded.push_back({block.span, block.tally(), std::move(packed.bytes)});
  }
  return encoded;
}

Depot::Depot(Share& share, int node, Span run, const Tuning& tuning, Post& post, Errands& errands)
    : share_(share),
      node_(node),
      total_(run.end),
      tuning_(tuning),
      post_(post),
      errands_(errands),
      committed_(tuning.layout.next_in(node, run.first)),
      gapless_(committed_) {}

void Depot::keep(Span piece, std::vector<EncodedBlock> blocks) {
  constexpr std::size_t kBookkeeping = 128;
  if (piece.end <= committed_) return;  // The run starts within its segment.
  Piece& kept = pieces_[piece.first] = {piece.end, std::move(blocks)};
  for (const EncodedBlock& block : kept.blocks) kept.bytes += kBookkeeping + block.bytes.size();
  bytes_ += kept.bytes;

  const auto [begin, end] = watchers_.equal_range(piece.first);
  for (auto watcher = begin; watcher != end; ++watcher) {
    post_.send(watcher->second, {Subject::Present, piece});
  }
  watchers_.erase(begin, end);

  if (!piece.contains(gapless_)) return;
  for (auto at = pieces_.find(piece.first); at != pieces_.end() && at->first <= gapless_; ++at) {
    next_.push_back(&at->second);
    next_bytes_ += at->second.bytes;
    gapless_ = tuning_.layout.next_in(node_, at->second.end);
  }
}

void Depot::watch(int asker, Span piece) {
  if (piece.end <= committed_ || pieces_.contains(piece.first)) {
    post_.send(asker, {Subject::Present, piece});
  } else {
    watchers_.emplace(piece.first, asker);
  }
}

void Depot::fetch(int asker, Span piece) {
  requests_.push_back({asker, piece});
}

void Depot::attend() {
  while (!requests_.empty() && reading_ <= tuning_.threads && !post_.congested()) answer_some();
  const bool due = gapless_ >= total_ || next_bytes_ >= tuning_.unsaved_bytes / 4 ||
                   Clock::now() - last_commit_ >= tuning_.commit_interval;
  if (due && !saving_ && !next_.empty()) start_saving();
}

void Depot::answer_some() {
  constexpr int kAtOnce = 96;
  std::vector<Request> requests;
  for (int i = 0; i < kAtOnce && !requests_.empty(); ++i, requests_.pop_front()) {
    const auto [asker, piece] = requests_.front();
    if (piece.end <= committed_) {
      requests.push_back({asker, piece});
    } else {
      post_.send(asker, {Subject::Blocks, piece, pack(pieces_.at(piece.first).blocks)});
    }
  }
  if (requests.empty()) return;
  ++reading_;
  errands_.use_disk([this, requests = std::move(requests)]() -> Errands::Sequel {
    std::vector<std::pair<int, Letter>> replies;
    replies.reserve(requests.size());
    for (const auto& [asker, piece] : requests) {
      replies.emplace_back(asker, Letter{Subject::Blocks, piece, share_.read(piece)});
    }
    return [this, replies = std::move(replies)]() mutable {
      for (auto& [asker, letter] : replies) post_.send(asker, std::move(letter));
      --reading_;
    };
  });
}

void Depot::start_saving() {
  saving_ = true;
  errands_.use_disk([this, pieces = std::exchange(next_, {}), bytes = std::exchange(next_bytes_, 0),
                     end = gapless_]() -> Errands::Sequel {
    for (const Piece* const piece : pieces) {
      for (const EncodedBlock& block : piece->blocks) share_.append(block);
    }
    share_.commit();
    return [this, bytes, end] {
      pieces_.erase(pieces_.begin(), pieces_.lower_bound(end));
      bytes_ -= bytes;
      committed_ = end;
      saving_ = false;
      last_commit_ = Clock::now();
    };
  });
}

}  // namespace chomp::cluster
