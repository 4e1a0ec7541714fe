#include "actors/console/console.hpp"
#include "tests/actors/console/test_pipe.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>

#include <csignal>
#include <ctime>
#include <thread>
#include <vector>

using namespace apiary;
using namespace std::literals;

namespace {

void expect_no_signal() {
  FAIL_CHECK("nobody sent a signal");
}

void expect_no_line(const std::string& line) {
  FAIL_CHECK("nobody typed ", line);
}

void check_waits_idly(int input) {
  console terminal{input};
  const auto start = std::chrono::steady_clock::now();
  const auto cpu_at_start = std::clock();
  const std::jthread timer{[&] {
    std::this_thread::sleep_for(200ms);
    terminal.quit();
  }};
  terminal.run(expect_no_line, expect_no_signal);
  CHECK(std::chrono::steady_clock::now() - start >= 200ms);
  CHECK(std::clock() - cpu_at_start < CLOCKS_PER_SEC / 100);
}

} // namespace

TEST_CASE_FIXTURE(test::test_pipe, "lines arrive in order, the last one without its newline") {
  send("list\r\n" + std::string(40'000, 'x') + "\n\nstop");
  close_writer();
  console terminal{reader()};
  std::vector<std::string> lines;
  const auto on_line = [&](std::string line) {
    if (line == "stop")
      terminal.quit();
    lines.push_back(std::move(line));
  };
  terminal.run(on_line, expect_no_signal);
  CHECK(lines == std::vector{"list"s, "stop"s});
}

TEST_CASE_FIXTURE(test::test_pipe, "without input the console waits and uses no CPU") {
  SUBCASE("a silent pipe") {
    check_waits_idly(reader());
  }
  SUBCASE("a pipe that has ended") {
    close_writer();
    check_waits_idly(reader());
  }
  SUBCASE("a closed descriptor") {
    const int closed = reader();
    close_reader();
    check_waits_idly(closed);
  }
  SUBCASE("/dev/null, also for writing only, as nohup leaves it") {
    for (const int mode : {O_RDONLY, O_WRONLY}) {
      const int null = open("/dev/null", mode);
      check_waits_idly(null);
      close(null);
    }
  }
}

TEST_CASE_FIXTURE(test::test_pipe, "stop signals are reported, also those sent before the run") {
  console::block_signals();
  std::raise(SIGTERM);
  console terminal{reader()};
  int signals = 0;
  terminal.run(expect_no_line, [&] {
    if (++signals == 1)
      std::raise(SIGINT);
    else
      terminal.quit();
  });
  CHECK(signals == 2);
}

TEST_CASE_FIXTURE(test::test_pipe, "a quit before the run is not lost") {
  send("list\n");
  console terminal{reader()};
  terminal.quit();
  terminal.run(expect_no_line, expect_no_signal);
  CHECK(receive_through("\n") == "list\n");
}

TEST_CASE("no file can take the number of a closed standard stream") {
  const int saved = dup(STDIN_FILENO);
  close(STDIN_FILENO);
  console::block_signals();
  CHECK(test::test_pipe{}.reader() > STDERR_FILENO);
  dup2(saved, STDIN_FILENO);
  close(saved);
}
