// Each function here has the linker's name of one in the C library, and so takes its place.
#include "tests/support/faulty_system.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <stdexcept>

namespace chomp::test {
namespace {

std::atomic<FaultySystem*> active = nullptr;

bool has_run_out(std::atomic<int> FaultySystem::*countdown) {
  FaultySystem* const system = active;
  if (system == nullptr) return false;
  int left = system->*countdown;
  while (left > 0 && !(system->*countdown).compare_exchange_weak(left, left - 1)) {
  }
  return left == 0;
}

void count_change() {
  if (has_run_out(&FaultySystem::changes_until_kill)) raise(SIGKILL);
}

template <typename Result, typename... Arguments>
Result call_real(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

int fail_with(int error) {
  errno = error;
  return -1;
}

int sync_unless_skipped(const char* name, int file) {
  count_change();
  return active != nullptr && active.load()->skip_syncs ? 0 : call_real<int>(name, file);
}

}  // namespace

FaultySystem::FaultySystem() {
  active = this;
}

FaultySystem::~FaultySystem() {
  active = nullptr;
}

bool FaultySystem::survives(int changes, const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    changes_until_kill = changes;
    try {
      work();
    } catch (const std::exception& error) {
      std::fputs(error.what(), stderr);
      _exit(1);
    }
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)) return status == 0;
  throw std::runtime_error("the work failed before it was killed");
}

ssize_t faulty_write(int file, const void* bytes, size_t count) __asm__("write");
int faulty_link(const char* from, const char* to) __asm__("link");
int faulty_rename(const char* from, const char* to) __asm__("rename");
int faulty_unlink(const char* path) __asm__("unlink");
int faulty_fsync(int file) __asm__("fsync");
int faulty_fdatasync(int file) __asm__("fdatasync");
int faulty_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*work)(void*),
                          void* argument) __asm__("pthread_create");

ssize_t faulty_write(int file, const void* bytes, size_t count) {
  if (struct stat status{}; file > 2 && fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
    count_change();
    if (has_run_out(&FaultySystem::writes_until_error))
      return fail_with(active.load()->write_error);
  }
  return call_real<ssize_t>("write", file, bytes, count);
}

int faulty_link(const char* from, const char* to) {
  count_change();
  const int error = active == nullptr ? 0 : active.load()->link_error;
  return error != 0 ? fail_with(error) : call_real<int>("link", from, to);
}

int faulty_rename(const char* from, const char* to) {
  count_change();
  return call_real<int>("rename", from, to);
}

int faulty_unlink(const char* path) {
  count_change();
  return call_real<int>("unlink", path);
}

int faulty_fsync(int file) {
  return sync_unless_skipped("fsync", file);
}

int faulty_fdatasync(int file) {
  return sync_unless_skipped("fdatasync", file);
}

int faulty_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*work)(void*),
                          void* argument) {
  if (has_run_out(&FaultySystem::threads_left)) return EAGAIN;
  return call_real<int>("pthread_create", thread, attributes, work, argument);
}

}  // namespace chomp::test
