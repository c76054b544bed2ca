// The letters between nodes, and their batching into messages. A letter is about a piece: the part
// of a segment that lies in one stripe, and so belongs in one node's share.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "chomp/solver/cluster/network.hpp"
#include "chomp/solver/cluster/share.hpp"

namespace chomp::cluster {

enum class Subject : std::uint8_t {
  Keep,      ///< To a piece's node, from the node that solved it: here are its blocks.
  Watch,     ///< To a piece's node: say when you have it.
  Present,   ///< The reply to Watch.
  Fetch,     ///< To a piece's node, which has it: send its blocks.
  Blocks,    ///< The reply to Fetch.
  Finished,  ///< The sender's share is complete, and it will ask for nothing more.
};

struct Letter {
  Subject subject;
  Span piece{};
  std::vector<PackedBlock> blocks{};
};

/// For the thread that uses the network.
class Post {
 public:
  explicit Post(Network& network) : network_(network), batches_(network.nodes()) {}

  /// A node may write to itself.
  void send(int node, Letter letter);
  /// Sends the letters so far, as one message for each node.
  void flush();
  /// Calls read(sender, letter) for the letters that have come.
  void receive(const std::function<void(int, Letter)>& read);
  [[nodiscard]] bool has_own_letters() const { return !to_self_.empty(); }

  /// Whether so much waits to leave that the node should not add what can wait.
  [[nodiscard]] bool congested() const { return network_.backlog() + batched_ > 4U << 20U; }
  [[nodiscard]] std::uint64_t sent_bytes() const { return sent_bytes_; }

 private:
  void flush(int node);

  Network& network_;
  std::vector<std::string> batches_;  // By node.
  std::size_t batched_ = 0;
  std::deque<Letter> to_self_;
  std::uint64_t sent_bytes_ = 0;
};

}  // namespace chomp::cluster
