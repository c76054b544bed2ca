// How a long computation reports to its caller, and what it may use.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#pragma GCC visibility push(default)
namespace chomp {

struct Progress {
  std::string_view activity;  ///< Such as "solving".
  double done = 0;            ///< Positions dealt with in this run.
  double total = 0;           ///< Positions to deal with in this run.
  double fraction = 0;        ///< The estimated share of the run's time that has passed.
};

/// Called many times a second, always on the caller's thread. It may throw to stop the work.
using Monitor = std::function<void(const Progress&)>;

/// Something to tell the user besides the result.
struct Remark {
  enum class Kind {
    Detail,   ///< Such as that a quick solve runs on the CPU.
    Note,     ///< Such as a title that is skipped.
    Warning,  ///< The result may not be what was meant.
  };

  std::string_view text;
  Kind kind = Kind::Note;
};

inline constexpr int kMaxThreads = 1024;

struct Resources {
  int threads = 0;           ///< 0: as many as the machine or container allows.
  std::uint64_t memory = 0;  ///< Bytes resident. 0: what the machine or container allows.
  Monitor monitor{};
  std::function<void(const Remark&)> listener{};  ///< Called on the caller's thread too.

  void remark(std::string_view text, Remark::Kind kind = Remark::Kind::Note) const {
    if (listener) listener({text, kind});
  }

  /// Reports work whose time is proportional to its positions.
  void report(std::string_view activity, double done, double total) const {
    if (monitor) monitor({activity, done, total, total > 0 ? done / total : 1});
  }
};

}  // namespace chomp
#pragma GCC visibility pop
