// The calls that run without the GIL, and how they meet a fork or the end of the interpreter.
#pragma once

#include <pybind11/pybind11.h>

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <thread>

namespace chomp::python {

/// The thread that is ending the interpreter, if one is. The GIL guards it.
inline std::optional<std::thread::id> exiting_thread;

/// Python ends a daemon thread that asks for the GIL too late, and within a call that aborts the
/// process. So those threads are made to leave, with the exception that ends a thread quietly.
inline void stop_if_exiting() {
  if (exiting_thread.value_or(std::this_thread::get_id()) == std::this_thread::get_id()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw pybind11::error_already_set();
}

/// Counts the calls that are under way. It lives and dies with the GIL held, as a fork does.
struct CountedCall {
  static inline int under_way = 0;

  CountedCall() {
    stop_if_exiting();
    ++under_way;
  }
  CountedCall(const CountedCall&) = delete;
  CountedCall& operator=(const CountedCall&) = delete;
  ~CountedCall() { --under_way; }
};

/// For a forked child. Returns whether another thread was in a call, and so may have left locks
/// held.
inline bool was_forked_during_call() {
  if (CountedCall::under_way == 0) return false;
  // After Python has finished, RocksDB's destructors would wait for that call's timer thread.
  on_exit(
      [](int status, void* /*argument*/) {
        std::fflush(nullptr);
        std::_Exit(status);
      },
      nullptr);
  return true;
}

/// Tells the calls on other threads to stop, and returns how many have yet to.
inline int begin_exit() {
  exiting_thread = std::this_thread::get_id();
  return CountedCall::under_way;
}

}  // namespace chomp::python
