// Solving a box on several machines. chomp-mpi does it over MPI.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "chomp/tables.hpp"

#pragma GCC visibility push(default)
namespace chomp::cluster {

/// One node's end. Only one thread of the node uses it.
class Network {
 public:
  struct Packet {
    int from = 0;
    std::string bytes;
  };

  virtual ~Network() = default;

  [[nodiscard]] virtual int node() const = 0;
  [[nodiscard]] virtual int nodes() const = 0;

  /// Neither waits. Packets from one node to another keep their order.
  virtual void send(int node, std::string bytes) = 0;
  virtual std::optional<Packet> receive() = 0;
  /// The bytes that were sent but are still held here.
  [[nodiscard]] virtual std::size_t backlog() const = 0;

  /// Every node calls it, and gets what each gave, by node.
  virtual std::vector<std::string> gather(const std::string& own) = 0;

  /// Every node calls it. If `step` fails on any, all throw the error of the lowest such node,
  /// which names that node unless they all failed.
  void together(const std::function<void()>& step);
  /// Whether together() has thrown. After any other failure the other nodes are left waiting.
  [[nodiscard]] bool failed_together() const { return failed_together_; }

 private:
  bool failed_together_ = false;
};

struct Options {
  /// A new store is dealt to the nodes in stripes of 2^stripe_bits positions.
  int stripe_bits = 26;
  std::uint64_t segment_size = 1U << 22U;  ///< The most positions in one task.
  // Where the solver's resources are left open, a node takes its share of its machine.
  int machine_sharers = 1;  ///< The nodes on this node's machine.
  int core_sharers = 1;     ///< The most nodes that may run on any one of its cores.
};

struct Result {
  Summary summary;
  Openings openings;
  std::uint64_t sent_bytes = 0;  ///< By all nodes together.
};

}  // namespace chomp::cluster
#pragma GCC visibility pop
