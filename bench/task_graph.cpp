// Prints how many cores a box's task graph can keep busy: the measured time of all its segments,
// divided by that of the slowest chain of dependent ones.
//
//     task_graph BOX CORES      the graph is the one that a machine with CORES would use
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "io/read/notation.hpp"
#include "io/read/text.hpp"
#include "solver/machine/limits.hpp"
#include "solver/sieve/cpu/cpu_backend.hpp"
#include "solver/sieve/segments.hpp"
#include "solver/view/view.hpp"

namespace {

using namespace chomp;

void measure(Box box, int cores) {
  const Resources machine = with_defaults({});
  Tuning tuning = tune(box, cores, machine.memory);
  tuning.threads = machine.threads;
  std::mutex mutex;
  std::map<Rank, double> seconds;
  tuning.trace = [&](Span span, double time) {
    const std::scoped_lock lock(mutex);
    seconds[span.first] = time;
  };
  MemoryTable table(box);
  extend(table, box.cols, tuning);

  const SegmentPlan plan(box, tuning.segment_size);
  std::map<Rank, double> finish;
  double work = 0;
  double critical_path = 0;
  for (const auto& [first, time] : seconds) {
    double start = 0;
    for (const Span child : plan.dependencies(plan.segment_at(first))) {
      start = std::max(start, finish.at(child.first));
    }
    finish[first] = start + time;
    critical_path = std::max(critical_path, start + time);
    work += time;
  }
  fmt::print(R"({{"segments":{},"work":{:.3f},"critical_path":{:.4f}}})"
             "\n",
             seconds.size(), work, critical_path);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::invalid_argument("usage: task_graph BOX CORES");
    measure(View::sieved_part(io::parse_box(argv[1])).bounds(),
            static_cast<int>(io::parse_number(argv[2], "CORES", 1, 1024)));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
