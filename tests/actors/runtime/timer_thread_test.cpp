#include "actors/runtime/timer_thread.hpp"

#include <doctest/doctest.h>

#include <future>

namespace apiary {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

TEST_CASE("a timer is called when it is due, whatever was set before it") {
  std::promise<steady_clock::time_point> called;
  bool is_distant_one_called = false;
  timer_thread timers;
  const auto due = steady_clock::now() + 20ms;
  timers.call_at(due + 1h, [&] { is_distant_one_called = true; });
  timers.call_at(due, [&] { called.set_value(steady_clock::now()); });
  CHECK(called.get_future().get() >= due);
  timers.stop();
  CHECK_FALSE(is_distant_one_called);
}

TEST_CASE("a timer that is set after the stop is never called, and is freed") {
  const auto calls = std::make_shared<int>();
  {
    timer_thread timers;
    timers.stop();
    timers.call_at({}, [calls] { ++*calls; });
  }
  CHECK(*calls == 0);
  CHECK(calls.use_count() == 1);
}

} // namespace
} // namespace apiary
