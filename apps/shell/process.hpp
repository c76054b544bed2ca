// What surrounds every command: signals, the standard streams and exit codes.
#pragma once

#include <string_view>

#include "apps/shell/command.hpp"

namespace chomp::shell {

/// Writes one line to stderr.
void complain(std::string_view message);

using Complaint = std::function<void(std::string_view)>;

/// Runs the command line, and turns any failure into one call of `report`. Returns the exit code.
int run_program(const Command& program, int argc, char** argv, const Complaint& report = complain);

/// Whether `descriptor` is a terminal that can take escape sequences.
bool is_terminal(int descriptor);

/// How many threads, up to `wanted`, could be started now. Under a limit on the address space it is
/// at most 4.
int threads_available(int wanted);

/// SIGINT and SIGTERM end the process at once, except while one of these lives. Then they are
/// only noted, and throw_if_signalled() acts on them.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();
};

/// Throws Interrupted if a signal was noted.
void throw_if_signalled();

}  // namespace chomp::shell
