#include "apps/cli/doble/guardian.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <utility>

namespace chomp::cli {
namespace {

std::set<pid_t> children() {
  std::set<pid_t> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    // "pid (name) state parent ...", where the name may hold any character.
    std::ostringstream text;
    text << std::ifstream(entry.path() / "stat").rdbuf();
    const std::string stat = text.str();
    pid_t pid = 0;
    pid_t parent = 0;
    char state = 0;
    std::istringstream(stat) >> pid;
    std::istringstream(stat.substr(stat.rfind(')') + 1)) >> state >> parent;
    if (pid > 0 && parent == getpid()) found.insert(pid);
  }
  return found;
}

}  // namespace

Guardian::Guardian() : spared_(children()) {
  std::signal(SIGPIPE, SIG_IGN);
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // Orphans become children of this process.
}

Guardian::~Guardian() {
  for (bool killed = true; std::exchange(killed, false);) {
    for (const pid_t child : children()) {
      if (spared_.contains(child) || kill(child, SIGKILL) != 0) continue;
      waitpid(child, nullptr, 0);
      killed = true;
    }
  }
  std::signal(SIGPIPE, SIG_DFL);
}

}  // namespace chomp::cli
