#include "apps/cli/doble/tournament.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <memory>

#include "apps/cli/doble/program.hpp"

namespace chomp::doble {
namespace {

/// An event loop that wakes often enough to watch the clock.
class Loop {
 public:
  Loop() {
    uv_loop_init(&loop_);
    uv_timer_init(&loop_, &tick_);
    uv_timer_start(
        &tick_, [](uv_timer_t*) {}, 20, 20);
  }
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() {
    uv_close(reinterpret_cast<uv_handle_t*>(&tick_), nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  uv_loop_t& get() { return loop_; }

 private:
  uv_loop_t loop_{};
  uv_timer_t tick_{};
};

class Referee {
 public:
  Referee(const Tournament& rules, const Resources& resources)
      : rules_(rules), resources_(resources) {
    for (const auto& words : rules.players) {
      standings_.push_back({static_cast<int>(standings_.size()) + 1, 0, {}});
      programs_.push_back(std::make_unique<Program>(loop_.get(), words, max_bytes()));
    }
  }

  std::vector<Standing> run(const std::function<void(const Round&)>& report) {
    for (round_ = 1; round_ <= rules_.rounds && anyone_left(); ++round_) {
      const Round round = judge(collect_picks());
      for (const int seat : round.winners) ++standings_[seat - 1].points;
      report(round);
      const std::string line = list_numbers(round.picks);
      for (const auto& program : programs_) {
        if (program) program->send(round_ < rules_.rounds ? line + "\n" : "fin\n");
        if (program && round_ == rules_.rounds) program->end_input();
      }
    }
    round_ = rules_.rounds;
    await([](const Program& program) { return program.exited(); }, "did not exit after fin");
    return standings_;
  }

 private:
  /// A line may have some white space too.
  [[nodiscard]] std::size_t max_bytes() const { return rules_.max_digits + 64; }

  [[nodiscard]] bool anyone_left() const {
    return std::any_of(programs_.begin(), programs_.end(),
                       [](const auto& p) { return p != nullptr; });
  }

  void disqualify(std::size_t seat, const std::string& reason) {
    standings_[seat].fault = fmt::format("round {}: {}", round_, reason);
    programs_[seat].reset();
  }

  /// Waits until every program is `ready`, and disqualifies those that are not in time.
  void await(const std::function<bool(Program&)>& ready, const char* failure) {
    const auto is_ready = [&](const auto& program) { return !program || ready(*program); };
    const auto deadline = std::chrono::steady_clock::now() + rules_.time_limit;
    do {
      resources_.report("playing", static_cast<double>(round_ - 1),
                        static_cast<double>(rules_.rounds));
      if (std::all_of(programs_.begin(), programs_.end(), is_ready)) return;
      uv_run(&loop_.get(), UV_RUN_ONCE);
    } while (std::chrono::steady_clock::now() < deadline);
    for (std::size_t seat = 0; seat < programs_.size(); ++seat) {
      if (is_ready(programs_[seat])) continue;
      disqualify(seat, fmt::format("{} within {} ms", failure, rules_.time_limit.count()));
    }
  }

  std::vector<BigInt> collect_picks() {
    await(
        [this](Program& program) {
          const std::string& output = program.output();
          if (output.size() > max_bytes() || program.silence()) return true;
          return output.find('\n') != std::string::npos && !program.backlogged();
        },
        "did not read its line and write a number");
    std::vector<BigInt> picks(programs_.size());
    for (std::size_t seat = 0; seat < picks.size(); ++seat) {
      if (!programs_[seat]) continue;
      const std::string fault = take_pick(*programs_[seat], picks[seat]);
      if (!fault.empty()) disqualify(seat, fault);
    }
    return picks;
  }

  /// Returns what is wrong with the program's output, if anything.
  std::string take_pick(Program& program, BigInt& pick) const {
    const std::string output = std::exchange(program.output(), {});
    const std::size_t end = output.find('\n');
    const std::string line = boost::trim_copy(output.substr(0, end));
    if (line.size() > rules_.max_digits ||
        (end == std::string::npos && output.size() > max_bytes())) {
      return fmt::format("flooded: its line is past the limit of {} digits", rules_.max_digits);
    }
    if (end == std::string::npos) return program.silence().value();
    if (end + 1 < output.size()) return "flooded: it wrote more than one line";
    const auto number = parse_positive(line);
    if (!number) {
      std::string shown = line.substr(0, 30);
      std::replace_if(
          shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
      return fmt::format("wrote '{}', which is not a positive integer", shown);
    }
    pick = *number;
    return {};
  }

  const Tournament& rules_;
  const Resources& resources_;
  Loop loop_;
  std::vector<std::unique_ptr<Program>> programs_;  // Null once disqualified.
  std::vector<Standing> standings_;
  std::uint64_t round_ = 0;
};

}  // namespace

std::vector<Standing> play(const Tournament& tournament,
                           const std::function<void(const Round&)>& report,
                           const Resources& resources) {
  std::vector<Standing> standings = Referee(tournament, resources).run(report);
  std::stable_sort(standings.begin(), standings.end(), [](const Standing& a, const Standing& b) {
    return std::pair(a.fault.empty(), a.points) > std::pair(b.fault.empty(), b.points);
  });
  return standings;
}

}  // namespace chomp::doble
