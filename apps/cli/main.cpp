#include "chomp/apps/cli/commands.hpp"
#include "chomp/apps/cli/process.hpp"

int main(int argc, char** argv) {
  return chomp::cli::run_program(chomp::cli::chomp_command(), argc, argv);
}
