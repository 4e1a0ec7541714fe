#include "actors/post/trace.hpp"

#include <doctest/doctest.h>

#include <sstream>

namespace apiary {
namespace {

trace_event event_for(payload content) {
  return trace_event::of({address::of_cell({0, 0}, 0),
                          address::of_cell({1, 0}, 1),
                          {.frame = 12, .part = phase::publish},
                          std::move(content)});
}

trace_event event_for_the_clock() {
  return trace_event::of({address::of_dimension(0), clock_address, {}, frame_closed{}});
}

TEST_CASE("a trace in text has a line for each message") {
  std::ostringstream out;
  write_text(out, std::array{event_for(hand_over{{.rows = {{}}}}), event_for_the_clock()});
  CHECK(out.str()
        == "frame 12 publish: cell(0,0)@0 -> cell(1,0)@1 HandOver 1 row\n"
           "frame 0 inputs: dimension -> clock FrameClosed\n");
}

TEST_CASE("an event says which step is taken or how much is sent, but not what a player wrote") {
  CHECK(event_for(barrier{.action = step::hand_over}).detail == "hand_over");
  CHECK(event_for(input{.kind = input_kind::console, .words = "secret"}).detail == "console");
  CHECK(event_for(effects{std::vector<effect>(2)}).detail == "2 effects");
  CHECK(event_for(halo{.columns = std::vector<halo_column>(1)}).detail == "1 column, 0 lists");
  CHECK(event_for(view{.tiles = std::vector<tile_news>(3)}).detail == "3 tiles");
}

TEST_CASE("a Chrome trace has a process for each node, and names each actor's track once") {
  auto timed = event_for(barrier{.action = step::tick});
  timed.start = std::chrono::nanoseconds{1'500};
  timed.duration = std::chrono::milliseconds{2};
  std::ostringstream out;
  write_chrome_json(out, std::array{timed, event_for_the_clock(), event_for(wake_up{})});
  CHECK(out.str()
        == R"json([
{"ph":"M","name":"thread_name","pid":2,"tid":1,"args":{"name":"cell(1,0)@1"}},
{"ph":"X","name":"Barrier tick","cat":"publish","pid":2,"tid":1,"ts":1.500,"dur":2000.000,)json"
           R"json("args":{"from":"cell(0,0)@0","frame":12}},
{"ph":"M","name":"thread_name","pid":1,"tid":2,"args":{"name":"clock"}},
{"ph":"X","name":"FrameClosed","cat":"inputs","pid":1,"tid":2,"ts":0.000,"dur":0.000,)json"
           R"json("args":{"from":"dimension","frame":0}},
{"ph":"X","name":"WakeUp","cat":"publish","pid":2,"tid":1,"ts":0.000,"dur":0.000,)json"
           R"json("args":{"from":"cell(0,0)@0","frame":12}}
]
)json");
}

TEST_CASE("an empty Chrome trace is an empty array") {
  std::ostringstream out;
  write_chrome_json(out, {});
  CHECK(out.str() == "[\n]\n");
}

TEST_CASE("a recorder keeps only what happens between the latest start and the stop") {
  trace_recorder recorder;
  recorder.record(event_for(kick{}));
  CHECK(recorder.stop().empty());

  recorder.start();
  recorder.record(event_for(kick{}));
  recorder.start();
  recorder.record(event_for(wake_up{}));
  CHECK(recorder.recording());
  const auto events = recorder.stop();
  CHECK_FALSE(recorder.recording());
  REQUIRE(events.size() == 1);
  CHECK(events[0].type == "WakeUp");
}

} // namespace
} // namespace apiary
