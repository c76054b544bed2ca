// A program that links this gets an EmulatedCard from open_card(0), in place of CUDA. There the
// environment stands in for a test's settings:
//
//     EMULATED_CARD_IS_TESTED=1      lets --device auto take it
//     EMULATED_CARD_FAILS_AFTER=N    sets calls_until_failure
#include <cstdlib>

#include "chomp/error.hpp"
#include "tests/support/emulated_card.hpp"

std::shared_ptr<chomp::gpu::Card> chomp::gpu::open_card(int number) {
  if (number != 0) throw LimitError("GPU " + std::to_string(number) + " is not emulated");
  auto card = std::make_shared<test::EmulatedCard>();
  if (const char* const calls = std::getenv("EMULATED_CARD_FAILS_AFTER")) {
    card->calls_until_failure = std::stol(calls);
  }
  return card;
}

bool chomp::gpu::cards_are_tested() {
  return std::getenv("EMULATED_CARD_IS_TESTED") != nullptr;
}
