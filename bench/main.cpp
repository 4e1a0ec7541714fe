// Measures the targets of docs/performance.md. Whatever is compared takes turns within one run, so
// that a busy machine slows both sides.

#include "bench/blocks.hpp"
#include "bench/ecs.hpp"
#include "bench/entities.hpp"
#include "bench/idle.hpp"
#include "bench/mail.hpp"
#include "bench/mobs.hpp"
#include "bench/players.hpp"
#include "bench/plugins.hpp"
#include "bench/saving.hpp"
#include "bench/servers.hpp"
#include "bench/start.hpp"
#include "bench/terrain.hpp"

#include <CLI/CLI.hpp>

int main(int argc, char** argv) {
  using namespace apiary::bench;
  apiary::scene::scripted_server::serve_if_worker(argc, argv);
  const std::map<std::string, void (*)()> scenes{
      {"pen", measure_pen},           {"crowd", measure_crowd},
      {"damage", measure_damage},     {"rest", measure_rest},
      {"idle", measure_idle},         {"saving", measure_saving},
      {"recovery", measure_recovery}, {"circuits", measure_circuits},
      {"hoppers", measure_hoppers},   {"plugins", measure_plugins},
      {"terrain", measure_terrain},   {"mobs", measure_mobs},
      {"spread", measure_spread},     {"throng", measure_throng},
      {"joins", measure_joins},       {"pigs", measure_pigs},
      {"start", measure_start},       {"million", measure_million},
      {"mail", measure_mail},         {"party", measure_party},
      {"ecs", measure_ecs},           {"encryption", measure_encryption}};
  std::set<std::string> wanted;
  std::string figures;
  CLI::App app{"Measures these scenes, or all", "bench"};
  app.add_option("SCENE", wanted)->check(CLI::IsMember(scenes));
  app.add_option("--figures", figures, "A file to which the figures are appended");
  CLI11_PARSE(app, argc, argv);

  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  fmt::print("The median of the rounds, with the least and the most\n");
  for (const auto& [name, measure] : scenes) {
    if (!wanted.empty() && !wanted.contains(name))
      continue;
    if (!figures.empty())
      file_figures(figures, name);
    measure();
  }
}
