#include "bench/entities.hpp"

#include "bench/critical_path.hpp"
#include "bench/floor.hpp"
#include "bench/heap_meter.hpp"
#include "bench/hitting.hpp"
#include "bench/servers.hpp"

namespace apiary::bench {
namespace {

using scene::crowd;

/// With the KiB that it has taken of the heap.
std::pair<std::unique_ptr<warm_server>, double> start_counted(const crowd& scene) {
  const heap_meter heap;
  auto server = std::make_unique<warm_server>(scene, scene::layout{.threads = 2});
  return {std::move(server), heap.kibibytes_gained()};
}

} // namespace

void measure_pen() {
  const crowd pen{.walkers = 50'000, .items = 0, .side = 250, .mean_pause = 1};
  floor_loop floor{static_cast<std::size_t>(pen.walkers), pen.side};
  for (int tick = 0; tick < warm_up_ticks; ++tick)
    floor.tick();
  warm_server one{pen, {.threads = 1}};
  warm_server two{pen, {.threads = 2}};

  series box, walker, awake, over_floor, speed_up, busy;
  for (int round = 0; round < rounds; ++round) {
    const auto floor_cost = floor.nanoseconds_per_box(ticks_per_round);
    const auto alone = one.run(ticks_per_round);
    const auto walker_cost = alone.cpu_milliseconds * 1e6 / alone.visits;
    box.add(floor_cost);
    walker.add(walker_cost);
    awake.add(alone.visits);
    over_floor.add(walker_cost / floor_cost);
    const auto threaded = two.run(ticks_per_round);
    speed_up.add(alone.milliseconds / threaded.milliseconds);
    busy.add(threaded.cpu_milliseconds / threaded.milliseconds);
  }
  fmt::print("50,000 walkers that never pause, in a pen of 250x250\n");
  awake.print("awake");
  box.print("the floor, ns of CPU a box");
  walker.print("the server, ns of CPU an awake walker");
  over_floor.print("the server over the floor", "at most 2");
  speed_up.print("speed of two threads over one", "at least 1.8");
  // Tells threads that wait from cores that slow each other.
  busy.print("cores that they keep busy");
  print_critical_path(one);
}

void measure_crowd() {
  warm_server one{{}, {.threads = 1}};
  warm_server two{{}, {.threads = 2}};
  warm_server split{{}, {.threads = 1, .nodes = 2}};

  floor_loop floor{50'000, 250};
  floor.nanoseconds_per_box(warm_up_ticks);
  series over_floor, awake, one_time, two_time, split_time, speed_up, overhead, batches, kibibytes;
  for (int round = 0; round < rounds; ++round) {
    const auto alone = one.run(ticks_per_round);
    const auto threaded = two.run(ticks_per_round);
    const auto spread = split.run(ticks_per_round);
    awake.add(alone.visits);
    one_time.add(alone.milliseconds);
    over_floor.add(alone.cpu_milliseconds * 1e6 / alone.visits
                   / floor.nanoseconds_per_box(ticks_per_round));
    two_time.add(threaded.milliseconds);
    split_time.add(spread.milliseconds);
    speed_up.add(alone.milliseconds / threaded.milliseconds);
    overhead.add(spread.cpu_milliseconds / threaded.cpu_milliseconds);
    batches.add(spread.batches);
    kibibytes.add(spread.bytes / 1024);
  }
  fmt::print("50,000 walkers and 50,000 items on 1024x1024\n");
  awake.print("awake");
  one_time.print("ms a tick, one thread");
  two_time.print("ms a tick, two threads");
  split_time.print("ms a tick, two processes of one thread");
  over_floor.print("CPU of an awake entity over the floor", "at most 2");
  speed_up.print("speed of two threads over one", "at least 1.8");
  overhead.print("CPU of two processes over two threads", "at most 1.25");
  batches.print("batches a tick between the two");
  kibibytes.print("KiB a tick between the two");
  print_critical_path(one);
}

void measure_damage() {
  constexpr std::size_t lines = 625;
  std::vector<uuid> walkers;
  warm_server quiet{{.items = 0}, {.threads = 2}};
  warm_server beaten{{.items = 0, .roll = &walkers}, {.threads = 2}};
  start_hitting(beaten, walkers, lines, "0.01");

  series plain, added, each;
  for (int round = 0; round < rounds; ++round) {
    const auto without = quiet.run(ticks_per_round);
    const auto with = beaten.run(ticks_per_round);
    plain.add(without.milliseconds);
    added.add(100 * (with.milliseconds / without.milliseconds - 1));
    each.add(1000 * (with.milliseconds - without.milliseconds) / lines);
  }
  fmt::print("625 damage lines a tick over 50,000 walkers, on two threads\n");
  plain.print("ms a tick without them");
  each.print("us that a line adds");
  added.print("% that they add", "at most 10");
  print_critical_path(beaten);
}

void measure_rest() {
  warm_server server{{.walkers = 0, .items = 100'000}, {.threads = 2}};
  series visits, microseconds;
  for (int round = 0; round < rounds; ++round) {
    const auto cost = server.run(10 * ticks_per_round);
    visits.add(cost.visits);
    microseconds.add(cost.cpu_milliseconds * 1000);
  }
  fmt::print("100,000 resting items\n");
  visits.print("visits a tick", "none");
  microseconds.print("us of CPU a tick");
}

void measure_million() {
  // With these pauses, half of the walkers are awake.
  const crowd few{.mean_pause = 90};
  const crowd many{10 * few.walkers, 10 * few.items, 3238, few.mean_pause};
  fmt::print("1,000,000 entities beside 100,000, half of them items, at the same density\n");
  const auto heap_of = [&](int walkers, int items) {
    return start_counted({walkers, items, few.side, few.mean_pause}).second * 1024;
  };
  heap_of(0, 0); // for what the process keeps of its first server
  const auto land = heap_of(0, 0);
  print_figure("bytes of an item", (heap_of(0, few.items) - land) / few.items, "at most 256");
  print_figure("bytes of a mob", (heap_of(few.walkers, 0) - land) / few.walkers, "at most 512");

  const auto [small, small_heap] = start_counted(few);
  const auto [large, large_heap] = start_counted(many);
  series awake, time, ratio;
  for (int round = 0; round < rounds; ++round) {
    const auto cost = large->run(ticks_per_round / 4);
    awake.add(100 * cost.visits / (many.walkers + many.items));
    time.add(cost.milliseconds);
    ratio.add(cost.milliseconds / small->run(ticks_per_round).milliseconds);
  }
  awake.print("% that are awake");
  time.print("ms a tick, two threads");
  ratio.print("time over that of 100,000", "at most 11");
  print_figure("MiB of heap in use", large_heap / 1024);
  print_figure("memory over that of 100,000", large_heap / small_heap, "at most 11");
  print_critical_path(*large);
}

} // namespace apiary::bench
