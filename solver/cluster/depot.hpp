// A node as the keeper of its share. Pieces come in any order, from whichever node solved them.
// The depot holds them until they can be committed in rank order, and answers for them meanwhile.
#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <vector>

#include "chomp/solver/cluster/errands.hpp"
#include "chomp/solver/cluster/post.hpp"
#include "chomp/solver/sieve/tuning.hpp"

namespace chomp::cluster {

/// For the node's own thread.
class Depot {
 public:
  /// Every share has its ranks below run.first, and the table is to reach run.end. What this share
  /// has past run.first counts only once it is solved again, because a piece that is present must
  /// vouch for all its children, and other shares may have lost those.
  Depot(Share& share, int node, Span run, const Tuning& tuning, Post& post, Errands& errands);

  void keep(Span piece, std::vector<EncodedBlock> blocks);
  void watch(int asker, Span piece);
  void fetch(int asker, Span piece);
  /// Answers as many fetches as the disk and the network take, and starts a commit if one is due.
  void attend();

  [[nodiscard]] bool complete() const { return committed_ >= total_; }
  [[nodiscard]] bool full() const { return bytes_ >= tuning_.unsaved_bytes; }
  [[nodiscard]] bool saving() const { return saving_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Piece {
    Rank end = 0;
    std::vector<EncodedBlock> blocks;
    std::size_t bytes = 0;
  };
  struct Request {
    int asker = 0;
    Span piece;
  };

  void answer_some();
  void start_saving();

  Share& share_;
  int node_;
  Rank total_;
  const Tuning& tuning_;
  Post& post_;
  Errands& errands_;

  std::map<Rank, Piece> pieces_;  // Those not committed, by their first rank.
  std::multimap<Rank, int> watchers_;
  std::deque<Request> requests_;
  int reading_ = 0;  // Errands.
  std::size_t bytes_ = 0;
  Rank committed_;                  // The first of the node's ranks that is not committed.
  Rank gapless_;                    // Up to here no piece is missing.
  std::vector<const Piece*> next_;  // The pieces up to there that no commit has taken yet.
  std::size_t next_bytes_ = 0;
  bool saving_ = false;
  Clock::time_point last_commit_ = Clock::now();
};

std::vector<PackedBlock> pack(const std::vector<EncodedBlock>& blocks);
/// Throws StoreError unless they are valid.
std::vector<EncodedBlock> unpack(std::vector<PackedBlock> blocks);

}  // namespace chomp::cluster
