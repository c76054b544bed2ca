#include "apps/shell/context.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <optional>
#include <utility>

#include "apps/shell/process.hpp"
#include "chomp/chomp.hpp"
#include "chomp/error.hpp"
#include "io/read/text.hpp"

namespace chomp::shell {
namespace {

std::string environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

io::Format choose_format(const Arguments& arguments) {
  static const std::map<std::string, io::Format> formats{
      {"text", io::Format::Text},   {"tsv", io::Format::Tsv}, {"json", io::Format::Json},
      {"bfile", io::Format::Bfile}, {"csv", io::Format::Csv}, {"markdown", io::Format::Markdown},
      {"latex", io::Format::Latex}};
  return formats.at(arguments.text("--format", "text"));
}

Device device_of(const Arguments& arguments) {
  Device device = Device::parse(arguments.text("--device", "auto"));
  if (arguments.has("--device-memory")) {
    device.memory = io::parse_size(arguments.text("--device-memory"));
  }
  return device;
}

}  // namespace

std::vector<Option> with_store_options(std::vector<Option> own) {
  own.insert(own.end(), {{"--db", "DIR", "The store (default: $CHOMP_DB, else ./chomp.db)"},
                         {"--threads", "N", "Threads to work with (default: all that are allowed)"},
                         {"--memory", "SIZE",
                          "Bound on resident memory, like 4G (default: 3/4 of the machine's)"},
                         {"--quiet", "", "No progress or remarks on stderr"}});
  return own;
}

std::vector<Option> with_shared_options(std::vector<Option> own,
                                        const std::vector<std::string>& formats) {
  own.push_back({"--format", "FORMAT", "The form of the output", false, formats});
  return with_store_options(std::move(own));
}

std::vector<Option> with_device_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--device", "DEVICE", "What to solve on: auto, cpu, gpu or gpu:N (default: auto)"},
       {"--device-memory", "SIZE", "Bound on the GPU's memory, like 20G (default: what is free)"}});
  return own;
}

Context::Context(const Arguments& arguments)
    : format_(choose_format(arguments)),
      notation_(io::parse_notation(arguments.text("--notation", "rows"))),
      quiet_(arguments.has("--quiet")),
      stores_(!arguments.has("--no-store")),
      shows_progress_(!quiet_),
      resources_(choose_resources(arguments)),
      solver_(arguments.text("--db", default_store()), resources_, device_of(arguments)) {}

Resources Context::choose_resources(const Arguments& arguments) {
  return {static_cast<int>(arguments.number("--threads", 0, 1, kMaxThreads)),
          arguments.has("--memory") ? io::parse_size(arguments.text("--memory")) : 0,
          [this](const Progress& progress) {
            throw_if_signalled();
            if (shows_progress_) bar_.show(progress);
          },
          [this, wants_details = arguments.has("--device")](const Remark& remark) {
            if (wants_details || remark.kind != Remark::Kind::Detail) note(remark.text);
          }};
}

const Solver& Context::silent_solver() {
  shows_progress_ = false;
  return solver_;
}

io::Output Context::output() {
  bar_.clear();
  return {std::cout, format_, is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty()};
}

void Context::refuse_bfile(std::string_view remedy) const {
  if (format_ != io::Format::Bfile) return;
  throw InputError(fmt::format("a b-file holds one sequence: use it with {}", remedy));
}

void Context::note(std::string_view message) {
  bar_.clear();
  if (!quiet_) complain(message);
}

Position Context::position(std::string_view text) const {
  return io::parse_position(text, notation_);
}

Shape Context::shape(std::string_view text) const {
  return io::parse_shape(text, notation_);
}

void Context::run_keeping_work(const std::function<void()>& work) {
  if (!stores_) return work();
  const DeferredSignals deferred;
  try {
    work();
    throw_if_signalled();
  } catch (const Interrupted&) {
    throw Interrupted(fmt::format(
        "interrupted, with the finished work kept in {}: run the same command to resume",
        solver_.store().string()));
  }
}

}  // namespace chomp::shell
