// The four ways a request can fail. Each message is one line that names the cause and, where
// there is one, the remedy.
#pragma once

#include <stdexcept>

#pragma GCC visibility push(default)
namespace chomp {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The request is malformed.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The request is well formed, but not solved or beyond a limit.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// A store or a file cannot be used.
class StoreError : public Error {
 public:
  using Error::Error;
};

/// Thrown by a Monitor to stop a long computation.
class Interrupted : public Error {
 public:
  using Error::Error;
};

}  // namespace chomp
#pragma GCC visibility pop
