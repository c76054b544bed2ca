#include "chomp/solver/grundy/wavefront.hpp"

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <thread>

namespace chomp::grundy {

void run_wavefront(int in_flight, int stages, const std::function<bool(int)>& wanted,
                   const std::function<void(int, int)>& work,
                   const std::function<void(int)>& report) {
  constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
  const std::thread::id caller = std::this_thread::get_id();
  int next = 0;
  auto filters = tbb::make_filter<void, int>(kInOrder, [&](tbb::flow_control& control) {
    if (!wanted(next)) control.stop();
    return next++;
  });
  for (int stage = 0; stage < stages; ++stage) {
    filters = filters & tbb::make_filter<int, int>(kInOrder, [&, stage](int pass) {
                if (std::this_thread::get_id() == caller) report(pass);
                work(pass, stage);
                return pass;
              });
  }
  tbb::task_arena(std::min(in_flight, tbb::this_task_arena::max_concurrency())).execute([&] {
    tbb::parallel_pipeline(in_flight, filters & tbb::make_filter<int, void>(kInOrder, [](int) {}));
  });
}

}  // namespace chomp::grundy
