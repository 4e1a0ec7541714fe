#include "examples/scene/child_process.hpp"

#include "protocol/assert.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace apiary::scene {

result<child_process> child_process::start(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);
  pid_t id = 0;
  const int failure = posix_spawn(&id, arguments[0], &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0)
    return fail("Cannot start {}: {}", words[0], std::strerror(failure));
  return child_process{id};
}

child_process::~child_process() {
  if (id_ == 0)
    return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::chrono::duration<double> cpu_time_of(pid_t process) {
  clockid_t clock{};
  timespec used{};
  ensure(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0,
         "a process that is measured has gone");
  return std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec};
}

} // namespace apiary::scene
