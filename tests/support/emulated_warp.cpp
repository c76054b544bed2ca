#include "tests/support/emulated_warp.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <stdexcept>
#include <unordered_map>
#include <vector>

namespace chomp::test {

using boost::context::fiber;
using gpu::kLanes;

/// What the lanes of one warp share.
struct EmulatedWarp::Lanes {
  int number = 0;
  int count = 0;
  std::vector<Word> bitmap;
  std::array<Meeting, kLanes> meetings{};
  Values offered{};
  Values met{};
  /// Since the last sync(): for each kind of access, the lanes that made it.
  std::unordered_map<const void*, std::array<Word, 3>> touched;
  bool raced = false;
  std::array<fiber, kLanes> fibers;

  /// Runs each lane up to the next meeting.
  void step() {
    for (fiber& lane : fibers) lane = std::move(lane).resume();
    if (raced) throw std::logic_error("two lanes touch one word with no sync() between them");
    if (std::ranges::count(meetings, meetings[0]) != kLanes) {
      throw std::logic_error("the lanes of a warp have diverged");
    }
    met = offered;
    if (meetings[0] == Meeting::Sync && !touched.empty()) touched = {};
  }
};

void EmulatedWarp::launch(int warps, int shared_words,
                          const std::function<void(EmulatedWarp&)>& kernel) {
  constexpr std::size_t kStackBytes = 32 << 10U;
  std::deque<Lanes> all(warps);
  for (int number = 0; number < warps; ++number) {
    Lanes& lanes = all[number];
    lanes.number = number;
    lanes.count = warps;
    lanes.bitmap.assign(shared_words, 0xa5c3f00fU);
    for (int lane = 0; lane < kLanes; ++lane) {
      lanes.fibers[lane] = {std::allocator_arg, boost::context::fixedsize_stack(kStackBytes),
                            [&lanes, lane, &kernel](fiber&& scheduler) {
                              EmulatedWarp warp(lanes, lane, std::move(scheduler));
                              kernel(warp);
                              lanes.meetings[lane] = Meeting::End;
                              return std::move(warp.scheduler_);
                            }};
    }
  }
  for (bool running = true; std::exchange(running, false);) {
    for (Lanes& lanes : all) {
      if (lanes.meetings[0] == Meeting::End) continue;
      lanes.step();
      running = true;
    }
  }
}

int EmulatedWarp::number() const {
  return lanes_.number;
}

int EmulatedWarp::count() const {
  return lanes_.count;
}

gpu::Word* EmulatedWarp::bitmap() const {
  return lanes_.bitmap.data();
}

const EmulatedWarp::Values& EmulatedWarp::meet(Meeting meeting, std::uint64_t value) {
  lanes_.meetings[lane_] = meeting;
  lanes_.offered[lane_] = value;
  scheduler_ = std::move(scheduler_).resume();
  return lanes_.met;
}

gpu::Word EmulatedWarp::ballot(bool vote) {
  const Values& votes = meet(Meeting::Ballot, vote ? Word{1} << lane_ : 0);
  return static_cast<Word>(std::reduce(votes.begin(), votes.end()));
}

int EmulatedWarp::sum_through_lane(int value) {
  const Values& values = meet(Meeting::Sum, value);
  return static_cast<int>(std::reduce(values.begin(), values.begin() + lane_ + 1));
}

void EmulatedWarp::touch(const void* address, Access access) {
  std::array<Word, 3>& lanes = lanes_.touched[address];
  const Word own = Word{1} << lane_;
  for (const Access earlier : {Access::Load, Access::Store, Access::SetBits}) {
    const bool conflicts = earlier != access || access == Access::Store;
    if (conflicts && (lanes[static_cast<int>(earlier)] & ~own) != 0) lanes_.raced = true;
  }
  lanes[static_cast<int>(access)] |= own;
}

}  // namespace chomp::test
