// A node as the keeper of its stripes. Pieces come in any order, from whichever node solved them.
// The keeper holds them until they can be committed in rank order, and answers for them all along.
#pragma once

#include <chrono>
#include <deque>
#include <future>
#include <list>
#include <map>
#include <vector>

#include "solver/cluster/network.hpp"
#include "solver/sieve/tuning.hpp"
#include "solver/table/table.hpp"

namespace chomp::cluster {

/// The committed blocks that overlap a span within one of the node's stripes. For any thread.
using ReadBlocks = std::function<std::vector<PackedBlock>(Span)>;

/// For the thread that uses the network. It leaves the disk to others, so that it never waits.
class Keeper {
 public:
  /// Every node has its ranks below run.first, and the table is to reach run.end. What this node
  /// has past run.first counts only once it is solved again, because a solved piece must vouch for
  /// all its children, and other nodes may have lost those.
  Keeper(WritableTable& table, ReadBlocks read, Span run, const Tuning& tuning,
         Messenger& messenger);

  void keep(Span piece, std::vector<EncodedBlock> blocks);
  /// Answers a Watch or a Fetch, as soon as the piece is here.
  void answer(int asker, Kind kind, Span piece);
  /// Sends as many blocks as the disk and the network take, and starts a commit if one is due.
  void attend();

  [[nodiscard]] bool is_complete() const { return committed_ >= total_; }
  [[nodiscard]] bool is_full() const { return bytes_ >= tuning_.unsaved_bytes; }
  [[nodiscard]] bool is_committing() const { return commit_.valid(); }

 private:
  using Clock = std::chrono::steady_clock;

  struct Piece {
    Rank end = 0;
    std::vector<EncodedBlock> blocks;
    std::size_t bytes = 0;
  };
  struct Request {
    int asker = 0;
    Message message;
  };

  void start_reading();
  void start_commit();
  void finish_commit();

  WritableTable& table_;
  ReadBlocks read_;
  Rank total_;
  const Tuning& tuning_;
  Messenger& messenger_;

  std::map<Rank, Piece> pieces_;        // Those not committed, by their first rank.
  std::multimap<Rank, Request> early_;  // Requests for pieces that are not here yet.
  std::deque<Request> fetches_;         // For pieces that are.
  std::size_t bytes_ = 0;
  Rank committed_;                  // The first of the node's ranks that is not committed.
  Rank gapless_;                    // Up to here no piece is missing.
  std::vector<const Piece*> next_;  // The pieces up to there that no commit has taken yet.
  std::size_t next_bytes_ = 0;
  Clock::time_point last_commit_ = Clock::now();

  // Their destructors wait for the disk, so they come last.
  std::list<std::future<std::vector<Request>>> reads_;
  std::future<Rank> commit_;
};

std::vector<PackedBlock> pack(const std::vector<EncodedBlock>& blocks);
/// Throws StoreError unless they are valid.
std::vector<EncodedBlock> unpack(std::vector<PackedBlock> blocks);

}  // namespace chomp::cluster
