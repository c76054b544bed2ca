// Refereeing programs. In each round a program writes its number and a newline, and then reads a
// line: everyone's numbers, separated by spaces, or after the last round "fin".
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "apps/cli/doble/round.hpp"
#include "chomp/monitor.hpp"

namespace chomp::doble {

struct Tournament {
  std::vector<std::vector<std::string>> players;  ///< Each a program and its arguments.
  std::uint64_t rounds = 1;
  std::chrono::milliseconds time_limit{5000};  ///< For each number, and for exiting.
  std::size_t max_digits = 100'000;
};

struct Standing {
  int seat = 0;  ///< 1-based.
  std::uint64_t points = 0;
  std::string fault;  ///< Why it was disqualified; empty if it was not.
};

/// Plays the tournament, reporting each round. Returns the standings, best first and the
/// disqualified last. Whether it returns or throws, the programs' process groups are gone.
/// SIGPIPE must be ignored.
std::vector<Standing> play(const Tournament& tournament,
                           const std::function<void(const Round&)>& report,
                           const Resources& resources = {});

}  // namespace chomp::doble
