#include "apps/shell/process.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <mutex>
#include <new>

#include "chomp/error.hpp"
#include "solver/machine/limits.hpp"
#include "solver/machine/threads.hpp"

namespace chomp::shell {
namespace {

constexpr int kSignalExit = 128;

std::atomic<bool> deferring = false;
std::atomic<int> noted_signal = 0;

void on_signal(int signal) {
  if (!deferring) _exit(kSignalExit + signal);
  noted_signal = signal;
}

/// RocksDB cannot be unwound from a failed allocation. A store takes this like any other crash.
[[noreturn]] void end_for_lack_of_memory() {
  static std::mutex first_thread;
  first_thread.lock();
  std::fputs("chomp: out of memory: raise the limit of ulimit -v or -d, or ask for less\n", stderr);
  _exit(static_cast<int>(Exit::NoAnswer));
}

int run_and_report(const Command& program, std::vector<std::string> words,
                   const Complaint& report) {
  const auto fail = [&](Exit code, std::string_view message) {
    report(message);
    return static_cast<int>(code);
  };
  try {
    const Exit code = run_command_line(program, std::move(words));
    std::cout.flush();
    throw_if_signalled();
    return static_cast<int>(code);
  } catch (const InputError& error) {
    return fail(Exit::BadInput, error.what());
  } catch (const LimitError& error) {
    return fail(Exit::NoAnswer, error.what());
  } catch (const Interrupted& error) {
    report(error.what());
    return kSignalExit + noted_signal;
  } catch (const std::bad_alloc&) {
    return fail(Exit::NoAnswer, "out of memory: give a lower --memory, or ask for less");
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(Exit::Unusable,
                fmt::format("cannot use {}: {}", error.path1().string(), error.code().message()));
  } catch (const std::exception& error) {
    const std::string cause = std::generic_category().message(errno);
    return fail(Exit::Unusable,
                std::cout.bad() ? "cannot write to standard output: " + cause : error.what());
  }
}

}  // namespace

int run_program(const Command& program, int argc, char** argv, const Complaint& report) {
  fit_process_to_limits();
  if (address_space_is_limited()) std::set_new_handler(end_for_lack_of_memory);
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends the process quietly.
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size fails the write, like a full disk.
  std::ios::sync_with_stdio(false);
  std::cout.exceptions(std::ios::badbit);
  const int code = run_and_report(program, {argv + 1, argv + argc}, report);
  std::cout.exceptions({});
  return code;
}

void complain(std::string_view message) {
  std::string line(message);
  std::replace_if(
      line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
  std::fputs(fmt::format("chomp: {}\n", line).c_str(), stderr);
}

bool is_terminal(int descriptor) {
  const char* const type = std::getenv("TERM");
  return isatty(descriptor) != 0 && (type == nullptr || std::string_view(type) != "dumb");
}

int threads_available(int wanted) {
  return Arena(address_space_is_limited() ? std::min(wanted, 4) : wanted).helpers();
}

DeferredSignals::DeferredSignals() {
  deferring = true;
}

DeferredSignals::~DeferredSignals() {
  deferring = false;
}

void throw_if_signalled() {
  if (noted_signal != 0) throw Interrupted("interrupted");
}

}  // namespace chomp::shell
