// Clients are told at the frame's end, and must miss nothing that happened before its tick.

#include "tests/support/simulation.hpp"

#include <schemas/packet_ids.hpp>

namespace apiary::test {
namespace {

TEST_CASE("a player who is away for a part of a frame misses no move") {
  const auto pulled_back = vanilla_with([](rules& laws) {
    const auto pull = [](const ticking_subject& /*self*/, const player& state, position& feet) {
      if (state.mode == game_mode::adventure)
        feet.value = {70.5, -60, 0.5};
    };
    laws.fixed_update.add("pull", pull).in_set(game::sets::move_mobs).after("travel");
  });
  simulated_cluster cluster{pulled_back, small_cells()};
  const auto& seen = enter(cluster, "Rover");
  // The other keeps the cell watched.
  enter(cluster, "Anchor");
  cluster.run("gamemode adventure Rover");
  cluster.run("summon pig 40 -30 4 {Invulnerable:1b}");
  cluster.run_frames(5);
  cluster.run("tp Rover 100.5 -60 0.5");
  cluster.run_frames(5);
  cluster.submit("tick freeze");
  cluster.run_frames(2);
  const auto pigs = cluster.inspect("@e[type=pig]").entities;
  cluster.settle();
  REQUIRE(pigs.size() == 1);
  CHECK(length_squared(seen.entities.at(pigs.begin()->first) - pigs.begin()->second.feet()) < 1e-6);
}

TEST_CASE("a resting mob that an errand hits is seen to flinch in that frame") {
  auto setup = small_cells(1, 1);
  setup.world.view_distance = 4;
  simulated_cluster cluster{vanilla(), setup};
  const auto& seen = enter(cluster, "Watcher");
  SUBCASE("where it ticks") {
    cluster.run("summon pig 40.5 -60 4.5 {NoAI:1b}");
  }
  SUBCASE("where it does not") {
    cluster.run("summon pig 56.5 -60 4.5 {NoAI:1b}");
  }
  cluster.run_frames(10);
  const auto pig = cluster.inspect("@e[type=pig]").entities.begin()->first;
  cluster.functions().functions["test:hit"] = {"pack", "hit.mcfunction",
                                               fmt::format("damage {} 1", to_string(pig))};
  cluster.run("reload");
  cluster.take_trace();
  cluster.run("function test:hit");
  CHECK(cluster.take_trace().with("Barrier errands").size() > 0);
  CHECK(seen.count_of(packet_id::play::clientbound::damage_event) == 1);
}

TEST_CASE("an item that is summoned at a player's feet is seen to be picked up") {
  simulated_cluster cluster{vanilla(), small_cells()};
  const auto& seen = enter(cluster, "Taker");
  cluster.run("execute at Taker run " + summon_item("~ ~ ~", "PickupDelay:0"));
  cluster.run_frames(3);
  cluster.settle();
  CHECK(seen.count_of(packet_id::play::clientbound::take_item_entity) == 1);
}

} // namespace
} // namespace apiary::test
