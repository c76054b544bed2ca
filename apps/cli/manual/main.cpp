// The build's tool: writes the man page and the completion script to the two files named.
#include <fstream>

#include "apps/cli/commands.hpp"
#include "apps/cli/manual/manual.hpp"

int main(int argc, char** argv) {
  using namespace chomp::cli;
  const Command program = chomp_command();
  const bool written = argc == 3 && std::ofstream(argv[1]) << man_page(program) << std::flush &&
                       std::ofstream(argv[2]) << bash_completion(program) << std::flush;
  return written ? 0 : 1;
}
