#include "io/write/perfect_play.hpp"

#include <fmt/format.h>

#include "io/write/drawing.hpp"
#include "io/write/json.hpp"

namespace chomp::io {

LineWriter::LineWriter(Output output, const Answer& start)
    : output_(output),
      records_(output, {"turn", "player", "position", "outcome", "bite_row", "bite_col"}) {
  if (output.format == Format::Text)
    output.stream << draw(start.position, start.winning_moves, output.colour);
}

void LineWriter::write(const Turn& turn) {
  const int player = 1 + turns_++ % 2;
  const bool over = !turn.move;
  const Bite bite = turn.move.value_or(Bite{});
  if (output_.format == Format::Json) {
    return write_json(output_, {{"turn", turns_},
                                {"player", player},
                                {"position", turn.position.rows()},
                                {"outcome", to_string(turn.outcome)},
                                {"move", over ? Json() : move_to_json(turn.position, bite)}});
  }
  records_.write({turns_, player, to_string(turn.position), to_string(turn.outcome),
                  over ? Cell{} : bite.row, over ? Cell{} : bite.col});
}

void LineWriter::finish() {
  records_.finish();
  if (output_.format != Format::Text) return;
  output_.stream << fmt::format("Player {} is left with the poison.\n", 2 - turns_ % 2);
}

StrategyWriter::StrategyWriter(Output output, const Position& start)
    : output_(output),
      start_(start),
      records_(output, {"bite_row", "bite_col", "reply_row", "reply_col", "result"}) {
  if (output.format == Format::Text) output.stream << draw(start, {}, output.colour);
}

void StrategyWriter::write(Bite bite, const Answer& result) {
  if (output_.format == Format::Json) {
    return write_json(output_,
                      {{"move", move_to_json(start_, bite)}, {"replies", moves_to_json(result)}});
  }
  for (const Bite reply : result.winning_moves) {
    records_.write(
        {bite.row, bite.col, reply.row, reply.col, to_string(result.position.after(reply))});
  }
}

}  // namespace chomp::io
