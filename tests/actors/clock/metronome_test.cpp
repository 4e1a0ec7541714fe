#include "actors/clock/metronome.hpp"

#include <doctest/doctest.h>

namespace apiary {
namespace {

using namespace std::chrono_literals;

TEST_CASE("frames keep their beat, however late each one starts") {
  metronome beat{{}};
  CHECK(beat.finish_frame(1000ms, 1010ms) == 1050ms);
  CHECK(beat.finish_frame(1057ms, 1060ms) == 1100ms);
}

TEST_CASE("late frames catch up, unless they are more than two seconds behind") {
  metronome beat{{}};
  CHECK(beat.finish_frame(0ms, 500ms) == 50ms);
  CHECK(beat.finish_frame(500ms, 501ms) == 100ms);
  CHECK(beat.finish_frame(501ms, 3000ms) == 3000ms);
  CHECK(beat.finish_frame(3000ms, 3001ms) == 3050ms);
}

TEST_CASE("a new rate counts from the frame that sets it") {
  metronome beat{{}};
  beat.finish_frame(0ms, 700ms);
  beat.change({.rate = 2}, 701ms);
  CHECK(beat.finish_frame(700ms, 702ms) == 1200ms);
}

TEST_CASE("a frozen game has frames, but advances only by its steps") {
  metronome beat{{.frozen = true}};
  CHECK(beat.finish_frame(0ms, 1ms) == 50ms);
  beat.change({.frozen = true, .steps_left = 2}, 50ms);
  for (const auto started : {50ms, 100ms}) {
    CHECK(beat.advances());
    CHECK(beat.finish_frame(started, started) == started + 50ms);
  }
  CHECK_FALSE(beat.advances());
  CHECK(beat.times().samples == 2);
}

TEST_CASE("a sprint runs without pauses, is reported once, and leaves a frozen game frozen") {
  metronome beat{{.frozen = true}};
  beat.change({.frozen = true, .sprint_left = 2}, 100ms);
  CHECK(beat.advances());
  CHECK(beat.finish_frame(100ms, 103ms) == 103ms);
  beat.change(beat.pace(), 104ms);
  CHECK(beat.take_sprint().ticks == 0);
  CHECK(beat.finish_frame(103ms, 108ms) == 108ms);

  const auto sprint = beat.take_sprint();
  CHECK(sprint.ticks == 2);
  CHECK(sprint.milliseconds == 8);
  CHECK(beat.take_sprint().ticks == 0);
  CHECK_FALSE(beat.advances());
  CHECK(beat.finish_frame(108ms, 109ms) == 158ms);
}

TEST_CASE("a sprint that is stopped reports the ticks that it ran") {
  metronome beat{{}};
  beat.change({.sprint_left = 100}, 0ms);
  beat.finish_frame(0ms, 4ms);
  beat.change({}, 5ms);
  const auto sprint = beat.take_sprint();
  CHECK(sprint.ticks == 1);
  CHECK(sprint.milliseconds == 5);
}

TEST_CASE("tick times cover the latest hundred ticks") {
  metronome beat{{}};
  CHECK(beat.times().samples == 0);
  beat.finish_frame(0ms, 9000ms);
  for (auto took = 100ms; took > 0ms; --took)
    beat.finish_frame(0ms, took);
  const auto times = beat.times();
  CHECK(times.samples == 100);
  CHECK(times.mean == 50.5F);
  CHECK(times.p50 == 51);
  CHECK(times.p95 == 96);
  CHECK(times.p99 == 100);
}

} // namespace
} // namespace apiary
