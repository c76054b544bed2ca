// A player's program, run through libuv with no shell. Nothing here blocks: the caller turns the
// event loop and looks at what has arrived. Its stderr is discarded.
#pragma once

#include <uv.h>

#include <list>
#include <optional>
#include <string>
#include <vector>

namespace chomp::doble {

class Program {
 public:
  /// Reading stops once more than `max_bytes` are waiting.
  Program(uv_loop_t& loop, std::vector<std::string> words, std::size_t max_bytes);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  /// Kills its process group, and waits for it.
  ~Program();

  /// What it has written and the caller has not yet removed.
  std::string& output() { return output_; }
  /// Why no more output will come, once that is so.
  [[nodiscard]] std::optional<std::string> silence() const;
  [[nodiscard]] bool exited() const { return exit_.has_value(); }
  /// Whether something that was sent does not yet fit its pipe.
  [[nodiscard]] bool backlogged() const { return !writes_.empty(); }

  /// SIGPIPE must be ignored.
  void send(std::string text);
  /// Closes its input once all that was sent is written.
  void end_input();

 private:
  struct Write {
    uv_write_t request;
    std::string text;
  };

  void start(std::vector<std::string> words);
  template <typename Handle>
  void close(Handle& handle);

  uv_loop_t& loop_;
  std::size_t max_bytes_;
  uv_process_t process_{};
  uv_pipe_t input_{};
  uv_pipe_t reader_{};
  int closing_ = 0;
  std::list<Write> writes_;
  bool input_ended_ = false;
  std::string buffer_;
  std::string output_;
  bool output_ended_ = false;
  std::optional<std::string> exit_;
};

}  // namespace chomp::doble
