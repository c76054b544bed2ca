#include "solver/cluster/network.hpp"

#include <algorithm>

#include "chomp/error.hpp"

namespace chomp::cluster {

void Network::together(const std::function<void()>& step) {
  std::string own;  // A letter for the kind of error, then its message.
  try {
    step();
  } catch (const InputError& error) {
    own = std::string("I") + error.what();
  } catch (const LimitError& error) {
    own = std::string("L") + error.what();
  } catch (const std::runtime_error& error) {
    own = std::string("S") + error.what();
  }
  const std::vector<std::string> failures = gather(own);
  const auto first = std::ranges::find_if_not(failures, &std::string::empty);
  if (first == failures.end()) return;
  failed_together_ = true;
  std::string message = first->substr(1);
  if (std::ranges::any_of(failures, &std::string::empty)) {
    message = "rank " + std::to_string(first - failures.begin()) + ": " + message;
  }
  if (first->front() == 'I') throw InputError(message);
  if (first->front() == 'L') throw LimitError(message);
  throw StoreError(message);
}

}  // namespace chomp::cluster
