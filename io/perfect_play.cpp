#include "chomp/io/perfect_play.hpp"

#include <fmt/format.h>

#include "chomp/analysis/play.hpp"
#include "chomp/io/drawing.hpp"
#include "chomp/io/json.hpp"
#include "chomp/io/records.hpp"

namespace chomp::io {

void write_line(Output output, Oracle& oracle, const Position& start) {
  const Answer first = known_answer(oracle, start);
  if (output.format == Format::Text) {
    output.stream << draw(start, first.winning_moves, output.colour);
  }
  RecordWriter table(output, {"turn", "player", "position", "outcome", "bite_row", "bite_col"});
  int turn = 0;
  play_line(oracle, start, [&](const Answer& answer) {
    const int player = 1 + turn++ % 2;
    const bool over = answer.position.is_poison();
    const Bite bite = over ? Bite{} : best_move(answer);
    if (output.format == Format::Json) {
      return write_json(output, {{"turn", turn},
                                 {"player", player},
                                 {"position", answer.position.rows()},
                                 {"outcome", to_string(answer.outcome)},
                                 {"move", over ? Json() : move_to_json(answer.position, bite)}});
    }
    table.write({turn, player, to_string(answer.position), to_string(answer.outcome),
                 over ? Cell{} : bite.row, over ? Cell{} : bite.col});
  });
  table.finish();
  if (output.format == Format::Text) {
    output.stream << fmt::format("Player {} is left with the poison.\n", 2 - turn % 2);
  }
}

void write_strategy(Output output, Oracle& oracle, const Position& start) {
  require_p_position(oracle, start);
  if (output.format == Format::Text) output.stream << draw(start, {}, output.colour);
  RecordWriter table(output, {"bite_row", "bite_col", "reply_row", "reply_col", "result"});
  list_replies(oracle, start, [&](Bite bite, const Answer& answer) {
    if (output.format == Format::Json) {
      return write_json(output,
                        {{"move", move_to_json(start, bite)}, {"replies", moves_to_json(answer)}});
    }
    for (const Bite reply : answer.winning_moves) {
      table.write(
          {bite.row, bite.col, reply.row, reply.col, to_string(answer.position.after(reply))});
    }
  });
  table.finish();
}

}  // namespace chomp::io
