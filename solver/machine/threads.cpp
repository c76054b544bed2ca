#include "solver/machine/threads.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace chomp {
namespace {

std::atomic<int> most_helpers = 0;

/// Such a context is not cancelled along with whatever the caller is running in oneTBB.
constexpr auto kIsolated = tbb::task_group_context::isolated;

}  // namespace

struct Arena::State {
  explicit State(int slots) : arena(slots, slots) {}

  tbb::task_arena arena;
  tbb::task_group_context context{kIsolated};
  tbb::task_group tasks{context};
  tbb::task_handle last;  // Until it is run, the helpers wait for more tasks.
  std::vector<std::jthread> helpers;
};

Arena::Arena(int helpers) : state_(std::make_unique<State>(helpers + 1)) {
  State& state = *state_;
  execute([&state] { state.last = state.tasks.defer([] {}); });
  try {
    while (std::ssize(state.helpers) < helpers) {
      state.helpers.emplace_back(
          [&state] { state.arena.execute([&state] { state.tasks.wait(); }); });
    }
  } catch (const std::exception&) {
    // There is no room for another thread, so the others do its share.
  }
  most_helpers = std::max(most_helpers.load(), this->helpers());
}

Arena::~Arena() {
  execute([this] { state_->tasks.run_and_wait(std::move(state_->last)); });
}

int Arena::helpers() const {
  return static_cast<int>(state_->helpers.size());
}

int Arena::most_helpers_so_far() {
  return most_helpers;
}

void Arena::execute(const std::function<void()>& work) {
  state_->arena.execute(work);
}

void Arena::spawn(std::function<void(int)> task) {
  state_->arena.execute([&] {
    state_->tasks.run(
        [own = std::move(task)] { own(tbb::this_task_arena::current_thread_index()); });
  });
}

void parallel_spans(Span span, Rank grain, const Resources& resources, std::string_view activity,
                    const std::function<void(Span)>& work) {
  if (span.size() == 0) return;
  const Rank threads = std::max(1, resources.threads);
  grain = std::clamp<Rank>(span.size() / 8 / threads, 1, grain);
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<Rank> done = 0;
  const auto take_piece = [&](const tbb::blocked_range<Rank>& numbers) {
    const Rank first = span.first + numbers.begin() * grain;
    const Span piece{first, std::min(first + grain, span.end)};
    work(piece);
    const Rank so_far = done += piece.size();
    if (std::this_thread::get_id() == caller) {
      resources.report(activity, static_cast<double>(so_far), static_cast<double>(span.size()));
    }
  };
  const tbb::blocked_range<Rank> pieces(0, (span.size() - 1) / grain + 1);
  Arena(static_cast<int>(std::min<Rank>(threads, pieces.size())) - 1).execute([&] {
    tbb::task_group_context context{kIsolated};
    tbb::parallel_for(pieces, take_piece, tbb::simple_partitioner(), context);
  });
}

void run_wavefront(int in_flight, int stages, const std::function<bool(int)>& wanted,
                   const std::function<void(int, int)>& work,
                   const std::function<void(int)>& report) {
  constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
  const std::thread::id caller = std::this_thread::get_id();
  int next = 0;
  auto chain = tbb::make_filter<void, int>(kInOrder, [&](tbb::flow_control& control) {
    if (!wanted(next)) control.stop();
    return next++;
  });
  for (int stage = 0; stage < stages; ++stage) {
    chain = chain & tbb::make_filter<int, int>(kInOrder, [&, stage](int pass) {
              if (std::this_thread::get_id() == caller) report(pass);
              work(pass, stage);
              return pass;
            });
  }
  Arena(in_flight - 1).execute([&] {
    tbb::task_group_context context{kIsolated};
    const tbb::filter<void, void> whole = chain & tbb::make_filter<int, void>(kInOrder, [](int) {});
    tbb::parallel_pipeline(in_flight, whole, context);
  });
}

}  // namespace chomp
