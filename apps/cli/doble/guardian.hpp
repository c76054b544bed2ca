#pragma once

#include <sys/types.h>

#include <set>

#include "apps/shell/process.hpp"

namespace chomp::cli {

/// Prepares the process for running other people's programs. While it lives, a closed pipe is no
/// signal and a signal is deferred. When it ends, so does every process started since, even one
/// that has left its process group.
class Guardian {
 public:
  Guardian();
  Guardian(const Guardian&) = delete;
  Guardian& operator=(const Guardian&) = delete;
  ~Guardian();

 private:
  shell::DeferredSignals deferred_;
  std::set<pid_t> spared_;  // Children from before, such as those of a shell that ran exec.
};

}  // namespace chomp::cli
