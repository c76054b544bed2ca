#include "chomp/analysis/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "chomp/analysis/machine.hpp"
#include "chomp/solver/threads.hpp"

namespace chomp {

void parallel_spans(Span span, Rank grain, const Resources& resources, std::string_view activity,
                    const std::function<void(Span)>& work) {
  const Rank threads = with_defaults(resources).threads;
  grain = std::clamp<Rank>(span.size() / 8 / threads, 1, grain);
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<Rank> next = span.first;
  std::atomic<Rank> done = 0;
  const auto take_pieces = [&] {
    for (Rank first = 0; (first = next.fetch_add(grain)) < span.end;) {
      const Span piece{first, std::min(first + grain, span.end)};
      work(piece);
      const Rank so_far = done += piece.size();
      if (std::this_thread::get_id() == caller) {
        resources.report(activity, static_cast<double>(so_far), static_cast<double>(span.size()));
      }
    }
  };
  run_on_threads(static_cast<int>(std::min(threads, span.size())), take_pieces,
                 [&] { next = span.end; });
}

}  // namespace chomp
