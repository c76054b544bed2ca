#include "chomp/chomp.hpp"
#include "io/plot/plot.hpp"

namespace chomp {

std::string draw_position(const Answer& answer) {
  if (answer.outcome == Outcome::Unknown) throw InputError("the winning moves are unknown");
  io::require_plottable(answer.position.bounds());
  return io::plot_position(answer);
}

std::string draw_atlas(const Atlas& boards) {
  if (boards.empty()) throw InputError("there is no board to draw");
  for (const auto& [board, moves] : boards) validate(board);
  return io::plot_atlas(boards, io::frame_of(boards), false);
}

}  // namespace chomp
