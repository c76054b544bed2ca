#include "apps/cli/commands.hpp"

namespace chomp::cli {

Command chomp_command() {
  return {
      .name = "chomp",
      .summary =
          "An exhaustive solver of the game Chomp. A board is ROWSxCOLS, a position is its "
          "row lengths,\nand a move is (row,col), with the poison at (1,1).",
      .examples = {"chomp table 8x10", "chomp query 10,10,8"},
      .subcommands = {solve_command(),    table_command(),    query_command(),
                      search_command(),   info_command(),     drop_command(),
                      copy_command(),     count_command(),    export_command(),
                      line_command(),     strategy_command(), play_command(),
                      plot_command(),     serve_command(),    verify_command(),
                      check_command(),    grundy_command(),   remoteness_command(),
                      stats_command(),    periods_command(),  three_rows_command(),
                      divisors_command(), cuboid_command(),   takeaway_command(),
                      doble_command()},
  };
}

}  // namespace chomp::cli
