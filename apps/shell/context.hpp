// The options that commands share, and what they select: a Solver and an output.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "apps/shell/command.hpp"
#include "apps/shell/progress_bar.hpp"
#include "chomp/chomp.hpp"
#include "io/read/notation.hpp"
#include "io/write/records.hpp"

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

class Context {
 public:
  explicit Context(const Arguments& arguments);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// With the store, the resources and the device that the options name. Its monitor shows
  /// progress.
  [[nodiscard]] const Solver& solver() const { return solver_; }
  /// The same with no progress, which would cut into the answers.
  const Solver& silent_solver();
  [[nodiscard]] const Resources& resources() const { return resources_; }

  /// Standard output, with the progress bar out of the way.
  io::Output output();
  void clear_progress() { bar_.clear(); }
  /// Throws InputError if a b-file is asked for. `remedy` names the options that give a sequence.
  void refuse_bfile(std::string_view remedy) const;
  /// A remark on stderr, unless --quiet.
  void note(std::string_view message);

  /// Read in the notation that was asked for.
  [[nodiscard]] Position position(std::string_view text) const;
  [[nodiscard]] Shape shape(std::string_view text) const;
  [[nodiscard]] io::Notation notation() const { return notation_; }

  /// What --no-store asks for.
  [[nodiscard]] SolveOptions solve_options() const { return {stores_}; }
  /// Returns the result of work that may write the store. A signal stops it with the finished work
  /// kept.
  template <typename Work>
  auto keeping_work(Work work) {
    std::optional<decltype(work())> result;
    run_keeping_work([&] { result = work(); });
    return std::move(result).value();
  }

 private:
  Resources choose_resources(const Arguments& arguments);
  void run_keeping_work(const std::function<void()>& work);

  io::Format format_;
  io::Notation notation_;
  bool quiet_;
  bool stores_;
  ProgressBar bar_;
  bool shows_progress_;
  Resources resources_;
  Solver solver_;
};

/// A writer that is made at its first use, so that a refusal prints no header. Each use takes the
/// progress bar out of the way.
template <typename Writer>
class LazyWriter {
 public:
  template <typename... More>
  explicit LazyWriter(Context& context, const More&... more)
      : context_(context),
        make_([this, ... more = more] { writer_.emplace(context_.output(), more...); }) {}
  LazyWriter(const LazyWriter&) = delete;
  LazyWriter& operator=(const LazyWriter&) = delete;

  Writer& operator()() {
    context_.clear_progress();
    if (!writer_) make_();
    return *writer_;
  }

 private:
  Context& context_;
  std::function<void()> make_;
  std::optional<Writer> writer_;
};

}  // namespace chomp::shell
