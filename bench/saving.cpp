#include "bench/saving.hpp"

#include "bench/servers.hpp"

#include <fstream>

namespace apiary::bench {
namespace {

/// 100,000 entities on 10,000 columns.
constexpr scene::crowd wide_crowd{.side = 1600};
constexpr int long_rounds = 5;

/// Changes one row of blocks in every column, high above the crowd.
void change_every_column(scene::scripted_server& server, int round) {
  const int half = wide_crowd.side / 2;
  for (int z = -half; z < half; z += 16)
    server.ask(
        fmt::format("fill {} {} {} {} {} {} glass", -half, round - 50, z, half - 1, round - 50, z),
        "filled");
}

/// Of this process's threads with that name, in seconds.
double cpu_of_threads(std::string_view name) {
  double nanoseconds = 0;
  for (const auto& thread : std::filesystem::directory_iterator{"/proc/self/task"}) {
    std::string called;
    double used = 0;
    std::ifstream{thread.path() / "comm"} >> called;
    std::ifstream{thread.path() / "schedstat"} >> used;
    nanoseconds += called == name ? used : 0;
  }
  return nanoseconds / 1e9;
}

struct paced_round {
  double p99 = 0;
  double slowest = 0;
  /// As percentages of all CPU time.
  double journal = 0;
  double scribe = 0;
};

paced_round run_round(scene::scripted_server& server, int round) {
  constexpr int ticks = 400;
  change_every_column(server, round);
  const auto used = [] {
    return std::array{scene::cpu_time_of(getpid()).count(),
                      cpu_of_threads("store") + cpu_of_threads("syncer"), cpu_of_threads("scribe")};
  };
  const auto before = used();
  auto times = server.run_paced(ticks, "seed");
  const auto after = used();
  // Nothing is left to run during the other server's turn.
  server.ask("save-all flush", "Saved the game");
  std::ranges::sort(times);
  const auto share = [&](std::size_t part) {
    return 100 * (after[part] - before[part]) / (after[0] - before[0]);
  };
  return {times[times.size() * 99 / 100 - 1], times.back(), share(1), share(2)};
}

} // namespace

void measure_saving() {
  warm_server plain{wide_crowd, {.threads = 2}};
  warm_server saving{wide_crowd, {.threads = 2, .checkpoints = true}};
  series without, with, added, slowest, journal, scribe;
  for (int round = 0; round < long_rounds; ++round) {
    const auto alone = run_round(plain, round);
    const auto saved = run_round(saving, round);
    without.add(alone.p99);
    with.add(saved.p99);
    added.add(100 * (saved.p99 / alone.p99 - 1));
    slowest.add(saved.slowest);
    journal.add(alone.journal);
    scribe.add(saved.scribe);
  }
  fmt::print("100,000 entities and 10,000 changed columns, at 20 ticks a second on two threads\n");
  without.print("ms of the 99th percentile, no checkpoints");
  with.print("ms of the 99th percentile, with them");
  added.print("% that they add", "at most 10");
  slowest.print("ms of the slowest tick, with them");
  scribe.print("% of the CPU that writes them");
  journal.print("% of the CPU that writes the journal", "at most 2");
}

void measure_recovery() {
  using seconds = std::chrono::duration<double>;
  series pauses;
  for (int round = 0; round < long_rounds; ++round) {
    warm_server server{wide_crowd, {.threads = 2, .nodes = 2}};
    change_every_column(server, round);
    server.ask("save-all flush", "Saved the game");
    // The worst moment: the next checkpoint would be cut now.
    for (double played = 0; played < 1000 * settings{}.replay_seconds;)
      played += 10 * server.run(10).milliseconds;
    const auto killed_at = std::chrono::steady_clock::now();
    server.kill_a_worker();
    server.ask("tick step 1", "Stepping");
    server.ask("list", "players online");
    pauses.add(seconds{std::chrono::steady_clock::now() - killed_at}.count());
  }
  fmt::print("The same on a host and a worker, which is killed just before a checkpoint\n");
  pauses.print("s until a tick has run again", "at most 5");
}

} // namespace apiary::bench
