#include "solver/cluster/keeper.hpp"

#include <utility>

namespace chomp::cluster {
namespace {

/// Runs `job` on a thread of its own or, if there is none to be had, in get().
auto run_aside(const auto& job) {
  return std::async(std::launch::async | std::launch::deferred, job);
}

bool can_get(const auto& future) {
  return future.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
}

}  // namespace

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

Keeper::Keeper(WritableTable& table, ReadBlocks read, Span run, const Tuning& tuning,
               Messenger& messenger)
    : table_(table),
      read_(std::move(read)),
      total_(run.end),
      tuning_(tuning),
      messenger_(messenger),
      committed_(tuning.layout.next_in(tuning.node, run.first)),
      gapless_(committed_) {}

void Keeper::keep(Span piece, std::vector<EncodedBlock> blocks) {
  constexpr std::size_t kBookkeeping = 128;
  if (piece.end <= committed_) return;  // The run starts within its segment.
  Piece& kept = pieces_[piece.first] = {piece.end, std::move(blocks)};
  for (const EncodedBlock& block : kept.blocks) kept.bytes += kBookkeeping + block.bytes.size();
  bytes_ += kept.bytes;

  while (const auto request = early_.extract(piece.first)) {
    answer(request.mapped().asker, request.mapped().message.kind, piece);
  }

  if (!piece.contains(gapless_)) return;
  for (auto at = pieces_.find(piece.first); at != pieces_.end() && at->first <= gapless_; ++at) {
    next_.push_back(&at->second);
    next_bytes_ += at->second.bytes;
    gapless_ = tuning_.layout.next_in(tuning_.node, at->second.end);
  }
}

void Keeper::answer(int asker, Kind kind, Span piece) {
  if (piece.end > committed_ && !pieces_.contains(piece.first)) {
    early_.emplace(piece.first, Request{asker, {kind, piece}});
  } else if (kind == Kind::Watch) {
    messenger_.send(asker, {Kind::Solved, piece});
  } else {
    fetches_.push_back({asker, {Kind::Blocks, piece}});
  }
}

void Keeper::attend() {
  reads_.remove_if([this](auto& read) {
    if (!can_get(read)) return false;
    for (auto& [asker, reply] : read.get()) messenger_.send(asker, std::move(reply));
    return true;
  });
  while (!fetches_.empty() && std::ssize(reads_) <= tuning_.threads && !messenger_.congested()) {
    start_reading();
  }
  if (is_committing() && can_get(commit_)) finish_commit();
  const bool due = gapless_ >= total_ || next_bytes_ >= tuning_.unsaved_bytes / 4 ||
                   Clock::now() - last_commit_ >= tuning_.commit_interval;
  if (due && !is_committing() && !next_.empty()) start_commit();
}

void Keeper::start_reading() {
  constexpr int kAtOnce = 96;
  std::vector<Request> on_disk;
  for (int i = 0; i < kAtOnce && !fetches_.empty(); ++i, fetches_.pop_front()) {
    auto& [asker, reply] = fetches_.front();
    if (reply.piece.end <= committed_) {
      on_disk.push_back({asker, reply});
    } else {
      reply.blocks = pack(pieces_.at(reply.piece.first).blocks);
      messenger_.send(asker, std::move(reply));
    }
  }
  if (on_disk.empty()) return;
  reads_.push_back(run_aside([this, on_disk] {
    std::vector<Request> replies = on_disk;
    for (auto& [asker, reply] : replies) reply.blocks = read_(reply.piece);
    return replies;
  }));
}

void Keeper::start_commit() {
  next_bytes_ = 0;
  commit_ = run_aside([this, pieces = std::exchange(next_, {}), end = gapless_] {
    for (const Piece* const piece : pieces) {
      for (const EncodedBlock& block : piece->blocks) table_.append(block);
    }
    table_.commit();
    return end;
  });
}

void Keeper::finish_commit() {
  committed_ = commit_.get();
  for (; !pieces_.empty() && pieces_.begin()->first < committed_; pieces_.erase(pieces_.begin())) {
    bytes_ -= pieces_.begin()->second.bytes;
  }
  last_commit_ = Clock::now();
}

}  // namespace chomp::cluster
