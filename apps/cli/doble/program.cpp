#include "apps/cli/doble/program.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <utility>

#include "chomp/error.hpp"

namespace chomp::doble {
namespace {

uv_stream_t* as_stream(uv_pipe_t& pipe) {
  return reinterpret_cast<uv_stream_t*>(&pipe);
}

template <typename Handle>
Program& owner(Handle* handle) {
  return *static_cast<Program*>(handle->data);
}

}  // namespace

Program::Program(uv_loop_t& loop, std::vector<std::string> words, std::size_t max_bytes)
    : loop_(loop), max_bytes_(max_bytes), buffer_(1U << 16U, '\0') {
  start(std::move(words));
  uv_read_start(
      as_stream(reader_),
      [](uv_handle_t* handle, std::size_t, uv_buf_t* room) {
        *room = uv_buf_init(owner(handle).buffer_.data(), owner(handle).buffer_.size());
      },
      [](uv_stream_t* stream, ssize_t count, const uv_buf_t* room) {
        Program& self = owner(stream);
        if (count > 0) self.output_.append(room->base, count);
        self.output_ended_ = count < 0;
        if (count < 0 || self.output_.size() > self.max_bytes_) uv_read_stop(stream);
      });
}

void Program::start(std::vector<std::string> words) {
  // Real pipes, and not libuv's sockets, which a program could not open as /dev/stdin.
  std::array<uv_file, 2> in{};
  std::array<uv_file, 2> out{};
  if (uv_pipe(in.data(), 0, UV_NONBLOCK_PIPE) != 0 ||
      uv_pipe(out.data(), UV_NONBLOCK_PIPE, 0) != 0) {
    throw LimitError("there are more players than the limit on open files allows");
  }
  std::array<uv_stdio_container_t, 3> streams{
      {{UV_INHERIT_FD, {.fd = in[0]}}, {UV_INHERIT_FD, {.fd = out[1]}}, {UV_IGNORE, {}}}};
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](auto& word) { return word.data(); });
  uv_process_options_t options{};
  options.file = arguments[0];
  options.args = arguments.data();
  options.flags = UV_PROCESS_DETACHED;  // In a process group of its own.
  options.stdio = streams.data();
  options.stdio_count = streams.size();
  options.exit_cb = [](uv_process_t* process, std::int64_t status, int signal) {
    uv_kill(-process->pid, SIGKILL);
    owner(process).exit_ = signal != 0 ? fmt::format("was killed by signal {}", signal)
                                       : fmt::format("exited with status {}", status);
  };
  if (const int error = uv_spawn(&loop_, &process_, &options); error != 0) {
    exit_ = fmt::format("could not be started: {}", uv_strerror(error));
  }
  ::close(in[0]);
  ::close(out[1]);
  uv_pipe_init(&loop_, &input_, 0);
  uv_pipe_open(&input_, in[1]);
  uv_pipe_init(&loop_, &reader_, 0);
  uv_pipe_open(&reader_, out[0]);
  process_.data = input_.data = reader_.data = this;
}

template <typename Handle>
void Program::close(Handle& handle) {
  auto* const base = reinterpret_cast<uv_handle_t*>(&handle);
  if (uv_is_closing(base) != 0) return;
  ++closing_;
  uv_close(base, [](uv_handle_t* closed) { --owner(closed).closing_; });
}

Program::~Program() {
  if (!exit_) uv_kill(-process_.pid, SIGKILL);
  while (!exit_) uv_run(&loop_, UV_RUN_ONCE);
  close(process_);
  close(input_);
  close(reader_);
  while (closing_ > 0) uv_run(&loop_, UV_RUN_NOWAIT);
}

std::optional<std::string> Program::silence() const {
  return output_ended_ ? exit_ : std::nullopt;
}

void Program::send(std::string text) {
  Write& write = writes_.emplace_back(Write{{}, std::move(text)});
  const uv_buf_t bytes = uv_buf_init(write.text.data(), write.text.size());
  // A write that fails needs no handling: the program's next number will be late or absent.
  const int error =
      uv_write(&write.request, as_stream(input_), &bytes, 1, [](uv_write_t* done, int) {
        Program& self = owner(done->handle);
        self.writes_.pop_front();
        if (self.input_ended_) self.end_input();
      });
  if (error != 0) writes_.pop_back();
}

void Program::end_input() {
  input_ended_ = true;
  if (writes_.empty()) close(input_);
}

}  // namespace chomp::doble
