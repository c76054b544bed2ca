// The options that commands share, and what they select: a store, resources and an output.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "chomp/analysis/query.hpp"
#include "chomp/apps/cli/command.hpp"
#include "chomp/apps/cli/progress_bar.hpp"
#include "chomp/io/line_reader.hpp"
#include "chomp/io/output.hpp"

namespace chomp::cli {

inline const std::vector<std::string> kFormats{"text", "tsv", "json"};
inline const std::vector<std::string> kTableFormats{"text", "tsv",      "json",
                                                    "csv",  "markdown", "latex"};
inline const std::vector<std::string> kSequenceFormats{"text", "tsv", "json", "bfile"};

/// `own`, followed by --db, --threads, --memory and --quiet.
std::vector<Option> with_store_options(std::vector<Option> own);
/// The same, with --format too. The first of `formats` is the default.
std::vector<Option> with_shared_options(std::vector<Option> own,
                                        const std::vector<std::string>& formats = kFormats);

class Context {
 public:
  explicit Context(const Arguments& arguments);

  [[nodiscard]] const std::filesystem::path& store() const { return store_; }
  /// Its monitor shows progress.
  [[nodiscard]] const Resources& resources() const { return resources_; }
  /// The same threads and memory, with no progress.
  [[nodiscard]] Resources silent_resources() const {
    return {resources_.threads, resources_.memory};
  }
  /// Standard output, with the progress bar out of the way.
  io::Output output();
  void clear_progress() { bar_.clear(); }
  /// Throws InputError if a b-file is asked for. `remedy` names the options that give a sequence.
  void refuse_bfile(std::string_view remedy) const;
  /// A remark on stderr, unless --quiet.
  void note(std::string_view message);
  void note_title(const io::Line& line);

  /// Its solves are short, and show no progress that would cut into the answers.
  [[nodiscard]] Oracle oracle() const;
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
