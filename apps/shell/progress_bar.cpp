#include "apps/shell/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "apps/shell/process.hpp"
#include "chomp/units.hpp"

namespace chomp::shell {

ProgressBar::ProgressBar() : terminal_(is_terminal(STDERR_FILENO)) {}

void ProgressBar::Forecast::update(double elapsed, double total) {
  if (is_steady || elapsed < std::max(0.5, 1.5 * made_after)) return;
  is_steady = std::abs(total - seconds) < 0.2 * total;
  made_after = elapsed;
  seconds = total;
}

void ProgressBar::show(const Progress& progress) {
  const Clock::time_point now = Clock::now();
  if (progress.activity != activity_ || progress.fraction < fraction_) {
    activity_ = progress.activity;
    started_ = last_shown_ = now;
    forecast_ = {};
  }
  fraction_ = progress.fraction;
  const double elapsed = std::chrono::duration<double>(now - started_).count();
  if (fraction_ > 0) forecast_.update(elapsed, elapsed / fraction_);
  // In a log, the lines thin out as the run goes on.
  const double interval = terminal_ ? 0.2 : std::clamp(elapsed / 5, 2.0, 300.0);
  if (std::chrono::duration<double>(now - last_shown_).count() < interval || fraction_ <= 0) return;
  last_shown_ = now;

  std::string figures =
      fmt::format("{:3.0f}%  {:.2g} positions/s", 100 * fraction_, progress.done / elapsed);
  if (forecast_.is_steady) {
    figures += fmt::format("  {} left", format_seconds(elapsed * (1 - fraction_) / fraction_));
  }
  if (!terminal_) return complain(fmt::format("{} {}", activity_, figures));
  constexpr int kWidth = 24;
  const std::string filled(static_cast<std::size_t>(kWidth * fraction_), '=');
  std::fputs(fmt::format("\r{} [{:<{}}] {}\x1b[K", activity_, filled, kWidth, figures).c_str(),
             stderr);
  visible_ = true;
}

void ProgressBar::clear() {
  if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace chomp::shell
