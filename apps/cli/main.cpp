#include "apps/cli/commands.hpp"
#include "apps/shell/process.hpp"

int main(int argc, char** argv) {
  return chomp::shell::run_program(chomp::cli::chomp_command(), argc, argv);
}
