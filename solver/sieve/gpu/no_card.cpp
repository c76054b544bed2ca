// card.hpp in a build without CUDA.
#include <string>

#include "chomp/error.hpp"
#include "solver/sieve/gpu/card.hpp"

namespace chomp::gpu {

std::shared_ptr<Card> open_card(int number) {
  throw LimitError("GPU " + std::to_string(number) +
                   " cannot be used: this chomp was built without CUDA (see docs/install.md)");
}

bool cards_are_tested() {
  return true;  // There are none, and open_card() says so.
}

}  // namespace chomp::gpu
