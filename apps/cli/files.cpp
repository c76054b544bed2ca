#include "chomp/apps/cli/files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "chomp/io/openings_file.hpp"
#include "chomp/solver/error.hpp"

namespace chomp::cli {

std::vector<ListedOpening> read_openings_file(const std::string& path, Context& context,
                                              bool may_be_empty) {
  io::LineReader input(path);
  auto table = io::read_openings(input, [&](const io::Line& line) { context.note_title(line); });
  if (table.empty() && !may_be_empty) throw InputError("the table has a header but no lines");
  return table;
}

void require_written(std::ofstream& file, const std::string& path) {
  if (file.flush()) return;
  const std::string cause = std::generic_category().message(errno);
  throw StoreError(fmt::format("cannot write {}: {}", path, cause));
}

}  // namespace chomp::cli
