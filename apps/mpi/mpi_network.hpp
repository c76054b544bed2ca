// The solver's Network, over MPI. A node is an MPI rank.
#pragma once

#include <mpi.h>

#include <list>

#include "chomp/cluster.hpp"

namespace chomp::mpi {

/// Starts MPI. One process has one, on its main thread. An error within MPI ends the job.
class MpiNetwork final : public cluster::Network {
 public:
  MpiNetwork();
  MpiNetwork(const MpiNetwork&) = delete;
  MpiNetwork& operator=(const MpiNetwork&) = delete;
  ~MpiNetwork() override;

  [[nodiscard]] int node() const override { return node_; }
  [[nodiscard]] int nodes() const override { return nodes_; }
  /// How many ranks run on this rank's machine.
  [[nodiscard]] int neighbours() const { return neighbours_; }
  /// The most ranks that may run on any one of this rank's cores.
  [[nodiscard]] int core_sharers() const { return core_sharers_; }

  void send(int node, std::string bytes) override;
  std::optional<Packet> receive() override;
  [[nodiscard]] std::size_t backlog() const override { return backlog_; }
  std::vector<std::string> gather(const std::string& own) override;

  /// Ends every rank of the job.
  static void abort(int exit_code);

 private:
  struct Transfer {
    Packet packet;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  int node_ = 0;
  int nodes_ = 0;
  int neighbours_ = 0;
  int core_sharers_ = 1;
  std::list<Transfer> outgoing_;
  std::size_t backlog_ = 0;
  std::list<Transfer> incoming_;  // In the order in which they were matched.
};

}  // namespace chomp::mpi
