// The options that commands share, and what they select: a store, resources and an output.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "chomp/analysis/solved_box.hpp"
#include "chomp/apps/cli/command.hpp"
#include "chomp/apps/cli/progress_bar.hpp"
#include "chomp/io/output.hpp"

namespace chomp::cli {

/// `own`, followed by --format, --db, --threads, --memory and --quiet.
std::vector<Option> with_shared_options(std::vector<Option> own);

class Context {
 public:
  explicit Context(const Arguments& arguments);

  [[nodiscard]] const std::filesystem::path& store() const { return store_; }
  /// Its monitor shows progress.
  [[nodiscard]] const Resources& resources() const { return resources_; }
  /// Standard output, with the progress bar out of the way.
  io::Output output();
  /// A remark on stderr, unless --quiet.
  void note(std::string_view message);

  /// Solves what the store lacks of `box`. A signal stops it with the finished work kept.
  SolvedBox solve(Box box);

 private:
  std::filesystem::path store_;
  io::Format format_;
  bool quiet_;
  ProgressBar bar_;
  Resources resources_;
};

}  // namespace chomp::cli
