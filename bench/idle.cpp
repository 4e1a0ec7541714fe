#include "bench/idle.hpp"

#include "bench/critical_path.hpp"
#include "bench/servers.hpp"

#include <fstream>
#include <thread>

namespace apiary::bench {
namespace {

constexpr std::chrono::seconds idle_round{1};

double resident_mebibytes(pid_t process) {
  std::ifstream pages{fmt::format("/proc/{}/statm", process)};
  double mapped = 0;
  double resident = 0;
  pages >> mapped >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

series percent_of_a_core(pid_t process) {
  std::this_thread::sleep_for(idle_round);
  series percent;
  for (int round = 0; round < rounds; ++round) {
    const auto before = scene::cpu_time_of(process);
    std::this_thread::sleep_for(idle_round);
    percent.add(100 * (scene::cpu_time_of(process) - before) / idle_round);
  }
  return percent;
}

void measure_new_world() {
  const scratch_folder folder;
  const auto server = start_apiary(folder.path(), {"server-port=0"});
  percent_of_a_core(server.id()).print("% of a core, a new world", "under 1");
  print_figure("MiB resident", resident_mebibytes(server.id()), "under 40");
}

void measure_forced_land() {
  scene::scripted_server server{{.walkers = 0, .items = 0, .side = 0},
                                {.threads = 2, .checkpoints = true}};
  // With their margin, 45x45 columns.
  constexpr int forced_side = 41;
  for (int row = 0; row < forced_side; ++row)
    server.submit(fmt::format("forceload add 0 {0} {1} {0}", 16 * row, 16 * forced_side - 1));
  server.ask("tick unfreeze", "running normally");
  server.ask("save-all flush", "Saved the game");
  const auto percent = percent_of_a_core(getpid());
  percent.print("% of a core, 2,025 loaded columns", "under 0.5");
  constexpr double tick_milliseconds = 50;
  print_critical_path(
      server, [] { std::this_thread::sleep_for(idle_round); },
      percent.median() / 100 * tick_milliseconds);
}

} // namespace

void measure_idle() {
  fmt::print("The server without players\n");
  measure_new_world();
  measure_forced_land();
}

} // namespace apiary::bench
