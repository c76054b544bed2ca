// What the nodes of a cluster say to each other.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "chomp/cluster.hpp"
#include "solver/table/block.hpp"

namespace chomp::cluster {

enum class Kind : std::uint8_t {
  Keep,      ///< To a piece's node, from the node that solved it: here are its blocks.
  Watch,     ///< To a piece's node: say when you have it.
  Solved,    ///< The reply to Watch.
  Fetch,     ///< To a piece's node, which has it: send its blocks.
  Blocks,    ///< The reply to Fetch.
  Finished,  ///< The sender's shard is complete, and it will ask for nothing more.
};

/// It is about a piece: the part of a segment that lies in one stripe, and so in one node's shard.
struct Message {
  Kind kind;
  Span piece{};
  std::vector<PackedBlock> blocks{};
};

/// Batches messages into packets. For the thread that uses the network.
class Messenger {
 public:
  explicit Messenger(Network& network) : network_(network), batches_(network.nodes()) {}

  /// A node may write to itself.
  void send(int node, Message message);
  /// Sends the messages so far, as one packet for each node.
  void flush();
  /// Calls read(sender, message) for the messages that have come.
  void receive(const std::function<void(int, Message)>& read);
  [[nodiscard]] bool has_own_messages() const { return !to_self_.empty(); }

  /// Whether so much waits to leave that the node should not add what can wait.
  [[nodiscard]] bool congested() const { return network_.backlog() + batched_ > 4U << 20U; }
  [[nodiscard]] std::uint64_t sent_bytes() const { return sent_bytes_; }

 private:
  void flush(int node);

  Network& network_;
  std::vector<std::string> batches_;  // By node.
  std::size_t batched_ = 0;
  std::deque<Message> to_self_;
  std::uint64_t sent_bytes_ = 0;
};

}  // namespace chomp::cluster
