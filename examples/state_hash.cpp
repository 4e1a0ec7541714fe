// Ticks 100,000 entities in a real server and prints the hash of the world. However the work is
// divided, the hash is the same.

#include "examples/scene/scripted_server.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <hwy/targets.h>
#include <sys/utsname.h>

int main(int argc, char** argv) {
  using namespace apiary::scene;
  scripted_server::serve_if_worker(argc, argv);

  layout where;
  int ticks = 0;
  CLI::App app{"Ticks 50,000 walkers and 50,000 items, and prints the hash of the world"};
  app.add_option("THREADS", where.threads, "Of each node")->required()->check(CLI::Range(1, 1024));
  app.add_option("TICKS", ticks)->required()->check(CLI::Range(1, 1'000'000));
  app.add_option("--cell-size", where.cell_size, "In columns")
      ->check(CLI::IsMember({4, 8, 16, 32, 64}));
  app.add_option("--nodes", where.nodes, "Processes, on loopback")->check(CLI::Range(1, 64));
  bool is_scalar = false;
  app.add_flag("--scalar", is_scalar, "Use no vector code in this process");
  CLI11_PARSE(app, argc, argv);
  if (is_scalar)
    hwy::DisableTargets(~(HWY_SCALAR | HWY_EMU128));

  const crowd scene;
  utsname system{};
  uname(&system);
  fmt::print("{}: {} node(s) of {} thread(s), cells of {} columns a side\n", system.machine,
             where.nodes, where.threads, where.cell_size);
  fmt::print("{} walkers and {} items on {}x{} tiles\n", scene.walkers, scene.items,
             scene.side / apiary::blocks_per_tile_side, scene.side / apiary::blocks_per_tile_side);

  scripted_server server{scene, where};
  const auto cost = server.run(ticks);
  fmt::print("{:.2f} ms a tick, {:.2f} ms of CPU, {:.0f} entities awake\n", cost.milliseconds,
             cost.cpu_milliseconds, cost.visits);
  fmt::print("{}\n", server.ask("apiary hash", "hash"));
}
