// The options that commands share, and what they select: a workspace and an output.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "apps/shell/command.hpp"
#include "apps/shell/progress_bar.hpp"
#include "chomp/chomp.hpp"
#include "io/read/notation.hpp"
#include "io/write/records.hpp"
#include "workspace/workspace.hpp"

namespace chomp::shell {

inline const std::vector<std::string> kFormats{"text", "tsv", "json"};
inline const std::vector<std::string> kTableFormats{"text", "tsv",      "json",
                                                    "csv",  "markdown", "latex"};
inline const std::vector<std::string> kSequenceFormats{"text", "tsv", "json", "bfile"};

/// `own`, followed by --db, --threads, --memory and --quiet.
std::vector<Option> with_store_options(std::vector<Option> own);
/// The same, with --format too. The first of `formats` is the default.
std::vector<Option> with_shared_options(std::vector<Option> own,
                                        const std::vector<std::string>& formats = kFormats);
/// `own`, followed by --device and --device-memory, for a command that solves boxes.
std::vector<Option> with_device_options(std::vector<Option> own);
/// For a command that can do without the P-positions.
inline const Option kNoStore{"--no-store", "",
                             "Solve from nothing, and neither read nor write a store"};

/// For a command that reads a position or a shape.
inline const Option kNotation{
    "--notation", "NAME",
    "Whether numbers are the lengths of rows or of columns, or a position "
    "is drawn, like ####/##/##",
    false, io::kNotations};

/// What those options ask for.
Device device_of(const Arguments& arguments);

class Context {
 public:
  explicit Context(const Arguments& arguments);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  [[nodiscard]] const std::filesystem::path& store() const { return store_; }
  /// With the store, the resources and the device that the options name.
  [[nodiscard]] Solver solver() const { return {store_, resources(), device_}; }
  /// With the store open. Its monitor shows progress.
  Workspace& workspace();
  /// The same with no progress, which would cut into the answers.
  Workspace& silent_workspace();
  /// The same, for a command that must not touch the store.
  Workspace& workspace_without_store() { return workspace_; }
  [[nodiscard]] const Resources& resources() const { return workspace_.resources(); }

  /// Standard output, with the progress bar out of the way.
  io::Output output();
  void clear_progress() { bar_.clear(); }
  /// Throws InputError if a b-file is asked for. `remedy` names the options that give a sequence.
  void refuse_bfile(std::string_view remedy) const;
  /// A remark on stderr, unless --quiet.
  void note(std::string_view message);
  /// Names the device of a solve, unless nobody asked and it is over in a moment on the CPU.
  void announce(const Choice& choice);

  /// Read in the notation that was asked for.
  [[nodiscard]] Position position(std::string_view text) const;
  [[nodiscard]] Shape shape(std::string_view text) const;
  [[nodiscard]] io::Notation notation() const { return notation_; }

  /// Runs work that writes the store. A signal stops it with the finished work kept.
  void keeping_work(const std::function<void()>& work);
  /// Workspace::solve() and provide(), run in that way. With --no-store they are survey().
  View solve(const Shape& shape);
  View provide(const Shape& shape);

 private:
  View keeping_view(const Shape& shape, const std::function<View()>& work);
  Resources choose_resources(const Arguments& arguments);

  std::filesystem::path store_;
  io::Format format_;
  io::Notation notation_;
  bool quiet_;
  bool no_store_;
  bool device_given_;
  Device device_;
  ProgressBar bar_;
  bool shows_progress_;
  bool opened_ = false;
  Workspace workspace_;
};

}  // namespace chomp::shell
