// Usage: ecs_turn TASK STEPS
// Prints the nanoseconds of CPU that the steps took, and a checksum of what they did, as the peer
// of bench/peers/bevy does.

#include "bench/ecs_tasks.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstring>
#include <ctime>
#include <map>

namespace {

using namespace apiary::bench;

/// Enough for the tables and buffers to reach their sizes.
constexpr int warm_up_steps = 4;

std::int64_t cpu_nanoseconds() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return used.tv_sec * 1'000'000'000 + used.tv_nsec;
}

void measure(ecs_task& task, int steps) {
  std::uint64_t checksum = 0;
  for (int done = 0; done < warm_up_steps; ++done) {
    task.step();
    checksum = fold_into(checksum, task.sum());
  }
  const auto before = cpu_nanoseconds();
  for (int done = 0; done < steps; ++done)
    task.step();
  const auto taken = cpu_nanoseconds() - before;
  fmt::print("{} {}\n", taken, fold_into(checksum, task.sum()));
}

} // namespace

int main(int argc, char** argv) {
  const std::map<std::string_view, std::unique_ptr<ecs_task> (*)()> tasks{
      {"iterate", iterating_task},
      {"plain", plain_iterating_task},
      {"change", changing_task},
      {"command", commanding_task},
      {"schedule", scheduling_task}};
  int steps = 0;
  if (argc != 3 || !tasks.contains(argv[1])
      || std::from_chars(argv[2], argv[2] + std::strlen(argv[2]), steps).ec != std::errc{}) {
    fmt::print(stderr, "usage: ecs_turn iterate|plain|change|command|schedule STEPS\n");
    return 2;
  }
  measure(*tasks.at(argv[1])(), steps);
}
