#include "chomp/solver/cluster/network.hpp"

#include "chomp/solver/error.hpp"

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
  for (const std::string& failure : gather(own)) {
    if (failure.empty()) continue;
    failed_together_ = true;
    if (failure.front() == 'I') throw InputError(failure.substr(1));
    if (failure.front() == 'L') throw LimitError(failure.substr(1));
    throw StoreError(failure.substr(1));
  }
}

}  // namespace chomp::cluster
