#include "chomp/analysis/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "chomp/analysis/machine.hpp"

namespace chomp {

void parallel_spans(Span span, Rank grain, const Resources& resources, std::string_view activity,
                    const std::function<void(Span)>& work) {
  // More would only draw a warning from oneTBB.
  const int threads =
      std::min(with_defaults(resources).threads, tbb::this_task_arena::max_concurrency());
  grain = std::clamp<Rank>(span.size() / 8 / threads, 1, grain);
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<Rank> done = 0;
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_for(
        tbb::blocked_range<Rank>(span.first, span.end, grain),
        [&](const tbb::blocked_range<Rank>& piece) {
          work({piece.begin(), piece.end()});
          const Rank so_far = done += piece.size();
          if (std::this_thread::get_id() == caller) {
            resources.report(activity, static_cast<double>(so_far),
                             static_cast<double>(span.size()));
          }
        },
        tbb::simple_partitioner());
  });
}

}  // namespace chomp
