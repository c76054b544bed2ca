#include "io/write/json.hpp"

namespace chomp::io {

void write_json(Output output, const Json& value) {
  output.stream << value.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

Json move_to_json(const Position& position, Bite bite) {
  Json move;
  move["row"] = bite.row;
  move["col"] = bite.col;
  move["result"] = position.after(bite).rows();
  return move;
}

Json moves_to_json(const Answer& answer) {
  Json moves = Json::array();
  for (const Bite bite : answer.winning_moves) moves.push_back(move_to_json(answer.position, bite));
  return moves;
}

Json openings_to_json(Box board, const std::vector<Bite>& moves) {
  Json list = Json::array();
  for (const Bite bite : moves) list.push_back({{"row", bite.row}, {"col", bite.col}});
  return {{"rows", board.rows}, {"cols", board.cols}, {"winning_moves", list}};
}

}  // namespace chomp::io
