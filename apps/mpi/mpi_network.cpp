#include "apps/mpi/mpi_network.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <thread>
#include <utility>

namespace chomp::mpi {
namespace {

constexpr int kTag = 0;

bool is_done(MPI_Request& request) {
  int done = 0;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

/// MPI_Wait would spin, and take the core from a rank that is still working.
void await(MPI_Request& request) {
  while (!is_done(request)) std::this_thread::sleep_for(std::chrono::microseconds(200));
}

int count_core_sharers(MPI_Comm machine) {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> own(CPU_SETSIZE);
  for (int core = 0; core < CPU_SETSIZE; ++core) own[core] = CPU_ISSET(core, &allowed) ? 1 : 0;
  std::vector<int> all(CPU_SETSIZE);
  MPI_Allreduce(own.data(), all.data(), CPU_SETSIZE, MPI_INT, MPI_SUM, machine);
  int most = 1;
  for (int core = 0; core < CPU_SETSIZE; ++core) most = std::max(most, own[core] * all[core]);
  return most;
}

}  // namespace

MpiNetwork::MpiNetwork() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &node_);
  MPI_Comm_size(MPI_COMM_WORLD, &nodes_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbours_);
  core_sharers_ = count_core_sharers(machine);
  MPI_Comm_free(&machine);
}

MpiNetwork::~MpiNetwork() {
  for (Transfer& transfer : outgoing_) await(transfer.request);
  MPI_Finalize();
}

void MpiNetwork::abort(int exit_code) {
  MPI_Abort(MPI_COMM_WORLD, exit_code);
}

void MpiNetwork::send(int node, std::string bytes) {
  backlog_ += bytes.size();
  auto& [packet, request] = outgoing_.emplace_back(Transfer{{node_, std::move(bytes)}});
  MPI_Isend(packet.bytes.data(), static_cast<int>(packet.bytes.size()), MPI_BYTE, node, kTag,
            MPI_COMM_WORLD, &request);
}

std::optional<MpiNetwork::Packet> MpiNetwork::receive() {
  outgoing_.remove_if([this](Transfer& transfer) {
    const bool done = is_done(transfer.request);
    if (done) backlog_ -= transfer.packet.bytes.size();
    return done;
  });
  while (true) {
    int found = 0;
    MPI_Message matched = MPI_MESSAGE_NULL;
    MPI_Status status;
    MPI_Improbe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &found, &matched, &status);
    if (found == 0) break;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    auto& [packet, request] =
        incoming_.emplace_back(Transfer{{status.MPI_SOURCE, std::string(size, '\0')}});
    MPI_Imrecv(packet.bytes.data(), size, MPI_BYTE, &matched, &request);
  }
  if (incoming_.empty() || !is_done(incoming_.front().request)) return std::nullopt;
  Packet packet = std::move(incoming_.front().packet);
  incoming_.pop_front();
  return packet;
}

std::vector<std::string> MpiNetwork::gather(const std::string& own) {
  const auto size = static_cast<int>(own.size());
  std::vector<int> sizes(nodes_);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallgather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD, &request);
  await(request);

  std::vector<int> starts(nodes_ + 1);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  std::string all(starts.back(), '\0');
  MPI_Iallgatherv(own.data(), size, MPI_BYTE, all.data(), sizes.data(), starts.data(), MPI_BYTE,
                  MPI_COMM_WORLD, &request);
  await(request);

  std::vector<std::string> parts(nodes_);
  for (int node = 0; node < nodes_; ++node) parts[node] = all.substr(starts[node], sizes[node]);
  return parts;
}

}  // namespace chomp::mpi
