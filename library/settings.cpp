// What the programs share with the library.
#include <cstdlib>

#include "chomp/chomp.hpp"

namespace chomp {

std::filesystem::path default_store() {
  const char* const preset = std::getenv("CHOMP_DB");
  return preset == nullptr || *preset == '\0' ? "chomp.db" : preset;
}

}  // namespace chomp
