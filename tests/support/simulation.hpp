#pragma once

#include "actors/simulation/client_packets.hpp"
#include "actors/simulation/simulated_cluster.hpp"
#include "world/game/vanilla.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

namespace apiary::test {

using simulation::cluster_setup;
using simulation::simulated_cluster;
namespace packets = simulation::packets;

inline const game_definition& vanilla() {
  static const auto game = game::vanilla();
  return game;
}

/// The vanilla game with one more plugin.
inline game_definition vanilla_with(std::function<void(rules&)> build) {
  auto game = vanilla();
  game.plugins.push_back({"test:plugin", std::move(build)});
  return game;
}

/// Cells of 64x64 blocks, four of which meet at the spawn.
inline cluster_setup small_cells(std::uint64_t seed = 0, int workers = 0, int gateways = 0) {
  cluster_setup setup{.seed = seed, .workers = workers, .gateways = gateways};
  setup.world.cell_size = 4;
  return setup;
}

/// Runs `check` with a few seeds, or with APIARY_SEED alone. A failure says how to repeat it.
inline void for_each_seed(const std::function<void(std::uint64_t)>& check) {
  const char* chosen = std::getenv("APIARY_SEED");
  const std::uint64_t first = chosen != nullptr ? std::stoull(chosen) : 1;
  // A comma would separate two names.
  std::string name = doctest::getContextOptions()->currentTest->m_name;
  std::ranges::replace_if(name, [](char letter) { return letter == ',' || letter == '\''; }, '?');
  for (auto seed = first; seed < first + (chosen != nullptr ? 1 : 10); ++seed) {
    const auto command = fmt::format("APIARY_SEED={} {} -tc='{}'", seed,
                                     doctest::getContextOptions()->binary_name.c_str(), name);
    INFO("to repeat it: ", command);
    check(seed);
  }
}

/// A setup whose data pack has these functions, by id. One that starts with '#' is a tag of one.
inline cluster_setup with_functions(cluster_setup setup,
                                    const std::map<std::string, std::string>& files) {
  for (const auto& [id, content] : files) {
    if (id.starts_with('#'))
      setup.functions.tags[id.substr(1)] = {content};
    else
      setup.functions.functions[id] = {"pack", id + ".mcfunction", content};
  }
  return setup;
}

inline bool says(const std::string& output, std::string_view words) {
  return output.find(words) != std::string::npos;
}

/// The player is in the world, and may move, when this returns.
inline const simulation::sight& enter(simulated_cluster& cluster, const std::string& player,
                                      node_number at = 0) {
  const auto& seen = cluster.join(player, at);
  cluster.run_frames();
  cluster.settle();
  cluster.send(player, packets::accept_teleportation(seen.teleport_id));
  for (int frame = 0; frame < 4; ++frame) {
    cluster.run_frames();
    cluster.settle();
  }
  return seen;
}

/// The one entity that a selector finds, as it is before the frame that this runs.
inline simulation::inspected_entity only(simulated_cluster& cluster,
                                         std::string_view selector = "@e") {
  auto found = cluster.inspect(selector).entities;
  REQUIRE(found.size() == 1);
  return std::move(found.begin()->second);
}

inline std::string summon_item(std::string_view where, std::string_view more = "") {
  return fmt::format(R"(summon item {} {{Item:{{id:"apple",count:5}},{}}})", where, more);
}

} // namespace apiary::test
