// Runs the simulator on the vanilla game, for a range of seeds. See docs/simulation.md.

#include "actors/post/trace_files.hpp"
#include "actors/simulation/simulator.hpp"
#include "tests/support/thread_pool.hpp"
#include "world/game/vanilla.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <csignal>
#include <iostream>

namespace {

/// Ready before a trial starts, since a broken invariant ends the process.
std::string how_to_repeat;

void report_crash(int signal) {
  if (write(STDERR_FILENO, how_to_repeat.data(), how_to_repeat.size()) >= 0)
    std::signal(signal, SIG_DFL);
  std::raise(signal);
}

} // namespace

int main(int argc, char** argv) {
  using namespace apiary;
  simulation::trial terms{.seed = 1};
  std::uint64_t count = 1;
  double minutes = 0;
  std::size_t threads = 1;
  std::string trace_folder;
  CLI::App app{"Checks Apiary's promises under random play"};
  app.add_option("--seed", terms.seed, "The first seed")->capture_default_str();
  app.add_option("--count", count, "How many seeds to try")->capture_default_str();
  app.add_option("--minutes", minutes, "Try further seeds until this time has passed");
  app.add_option("--frames", terms.frames, "The length of each trial")->capture_default_str();
  app.add_option("--threads", threads, "For the jobs of cells")->check(CLI::Range(1, 64));
  app.add_option("--trace", trace_folder, "Write each trial's messages into this folder");
  app.add_flag("--disasters", terms.with_disasters,
               "Kill nodes, restart the host and cut its power");
  CLI11_PARSE(app, argc, argv);

  test::thread_pool pool{threads};
  terms.jobs = &pool;
  for (const int signal : {SIGABRT, SIGSEGV})
    std::signal(signal, report_crash);
  const auto game = game::vanilla();
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>{minutes * 60};
  std::uint64_t tried = 0;
  std::uint64_t messages = 0;
  for (; tried < count || std::chrono::steady_clock::now() < end; ++tried, ++terms.seed) {
    how_to_repeat = fmt::format(
        "Seed {} fails. To repeat it: {} --seed {} --frames {} --threads {}{}\n", terms.seed,
        argv[0], terms.seed, terms.frames, threads, terms.with_disasters ? " --disasters" : "");
    const auto [failure, trace] = simulation::simulate(game, terms);
    messages += trace.size();
    if (!trace_folder.empty())
      save_trace(trace_folder, trace.events());
    if (failure) {
      std::cerr << *failure << '\n' << how_to_repeat;
      return EXIT_FAILURE;
    }
  }
  std::cout << tried << " seeds and " << messages << " messages broke no promise\n";
}
