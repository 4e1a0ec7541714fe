#pragma once

#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <functional>
#include <string>
#include <string_view>

namespace apiary::test {

/// Runs `action` in a child process, and says whether that aborts with `words` on its standard
/// error. The child has only the calling thread, so no pool may be running.
inline bool dies_saying(std::string_view words, const std::function<void()>& action) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    const rlimit no_core_dump{};
    setrlimit(RLIMIT_CORE, &no_core_dump);
    std::signal(SIGABRT, SIG_DFL); // Or doctest would report the crash.
    dup2(ends[1], STDERR_FILENO);
    action();
    _exit(0);
  }

  close(ends[1]);
  std::string said;
  std::array<char, 256> piece{};
  for (ssize_t size = 0; (size = read(ends[0], piece.data(), piece.size())) > 0;)
    said.append(piece.data(), static_cast<std::size_t>(size));
  close(ends[0]);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);

  const bool says_it = said.find(words) != std::string::npos;
  if (!says_it && !said.empty())
    MESSAGE("the child said: ", said);
  return says_it && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
}

} // namespace apiary::test
