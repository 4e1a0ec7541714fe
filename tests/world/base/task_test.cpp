#include "tests/support/death.hpp"
#include "world/base/task.hpp"

#include <memory>

namespace apiary {
namespace {

task ask(rendezvous& answer, std::string& log, int times) {
  for (int time = 0; time < times; ++time) {
    log += '?';
    co_await answer.wait();
    log += '!';
  }
}

task converse(rendezvous& answer, std::string& log) {
  co_await ask(answer, log, 0);
  co_await ask(answer, log, 2);
  log += '.';
}

task hold_while_waiting(rendezvous& answer, std::shared_ptr<int> held) {
  co_await answer.wait();
  ++*held;
}

TEST_CASE("a task starts at once, and is done if it never waits") {
  rendezvous answer;
  std::string log;
  CHECK(task{}.done());
  CHECK(ask(answer, log, 0).done());
  CHECK_FALSE(ask(answer, log, 1).done());
  CHECK(log == "?");
}

TEST_CASE("each answer runs a task up to its next wait, and then its caller") {
  rendezvous answer;
  std::string log;
  const auto running = converse(answer, log);
  CHECK(log == "?");
  answer.resume();
  CHECK(log == "?!?");
  CHECK_FALSE(running.done());
  answer.resume();
  CHECK(log == "?!?!.");
  CHECK(running.done());
}

TEST_CASE("a task that is replaced while it waits releases what it holds") {
  rendezvous answer;
  const auto held = std::make_shared<int>();
  auto running = hold_while_waiting(answer, held);
  CHECK(held.use_count() == 2);
  running = {};
  CHECK(held.use_count() == 1);
  CHECK(*held == 0);
}

TEST_CASE("an answer that nobody waits for stops the process") {
  CHECK(test::dies_saying("nobody waits", [] { rendezvous{}.resume(); }));
}

} // namespace
} // namespace apiary
