// The files of page/, built into the program.
#pragma once

#include <string>
#include <vector>

namespace chomp::explorer {

struct PageFile {
  std::string path;
  std::string type;
  std::string content;
};

const std::vector<PageFile>& page_files();

}  // namespace chomp::explorer
