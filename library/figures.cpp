#include "chomp/figures.hpp"

#include "io/plot/plot.hpp"

namespace chomp {

std::string draw_position(const Answer& answer) {
  if (answer.outcome == Outcome::Unknown) throw InputError("the winning moves are unknown");
  io::require_plottable(answer.position.bounds());
  return io::plot_position(answer);
}

std::string draw_atlas(const Atlas& boards, std::optional<Box> frame, bool with_wide_boards) {
  if (boards.empty()) throw InputError("there is no board to draw");
  for (const auto& [board, moves] : boards) validate(board);
  if (frame) validate(*frame);
  return io::plot_atlas(boards, frame ? *frame : io::frame_of(boards), with_wide_boards);
}

std::string draw_openings(const Atlas& boards, Box frame) {
  validate(frame);
  io::require_plottable(frame);
  return io::plot_openings(boards, frame);
}

std::string draw_sheet(const ThreeRowSheet& sheet) {
  if (sheet.won.empty()) throw InputError("the sheet is empty");
  return io::plot_sheet(sheet);
}

}  // namespace chomp
