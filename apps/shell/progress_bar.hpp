// Progress on stderr: a bar on a terminal, and otherwise an occasional line.
#pragma once

#include <chrono>
#include <string>

#include "chomp/monitor.hpp"

namespace chomp::shell {

class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(const Progress& progress);
  /// Takes the bar off the screen, so that results can be printed.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  /// The start of a run says little about its length. So no time left is shown until a forecast has
  /// held while the run grew by half.
  struct Forecast {
    double made_after = 0;
    double seconds = 0;  // Of the whole run.
    bool is_steady = false;

    void update(double elapsed, double total);
  };

  Forecast forecast_;
  bool terminal_;
  bool visible_ = false;
  std::string activity_;
  double fraction_ = 0;
  Clock::time_point started_;
  Clock::time_point last_shown_;
};

}  // namespace chomp::shell
