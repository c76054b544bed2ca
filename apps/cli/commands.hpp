// The commands of chomp, defined under commands/.
#pragma once

#include "apps/shell/context.hpp"

namespace chomp::cli {

using namespace shell;

/// All of them, under one program.
Command chomp_command();

Command solve_command();
Command table_command();
Command search_command();
Command drop_command();
Command copy_command();
Command query_command();
Command info_command();
Command count_command();
Command export_command();
Command line_command();
Command strategy_command();
Command play_command();
Command plot_command();
Command serve_command();
Command verify_command();
Command check_command();
Command grundy_command();
Command remoteness_command();
Command stats_command();
Command periods_command();
Command three_rows_command();
Command divisors_command();
Command cuboid_command();
Command takeaway_command();
Command doble_command();

}  // namespace chomp::cli
