#include "tests/support/simulation.hpp"
#include "world/entity/player.hpp"

using namespace apiary;
using namespace apiary::test;

namespace {

using hand_action = protocol::serverbound::player_action::kind;

/// In inventories and on the ground.
int count_items(simulated_cluster& cluster) {
  int total = 0;
  for (const auto& [id, entity] : cluster.inspect().entities) {
    if (const auto* dropped = entity.components.find<dropped_item>())
      total += dropped->stack.count;
    if (const auto* carried = entity.components.find<inventory>())
      for (const auto& stack : carried->slots)
        total += stack.count;
  }
  return total;
}

} // namespace

TEST_CASE("two players on two nodes reach for one item, and exactly one gets it") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 3)};
    enter(cluster, "East", 1);
    enter(cluster, "West", 2);
    cluster.send("West", packets::move({-0.5, -60, 0.5}));
    cluster.run(summon_item("0.0 -60 -0.2"));
    for (int frame = 0; frame < 4; ++frame)
      CHECK(count_items(cluster) == 5);
    CHECK(cluster.inspect("@e[type=item]").entities.empty());
  });
}

TEST_CASE("what a player drops over a border is neither made nor lost") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 3)};
    enter(cluster, "Giver");
    cluster.send("Giver", packets::conjure("stone", 20));
    for (int frame = 0; frame < 60; ++frame) {
      cluster.send("Giver", packets::move({0.5 - frame / 20.0, -60, 0.5}, 90));
      if (frame < 15)
        cluster.send("Giver", packets::action(hand_action::drop_item));
      REQUIRE(count_items(cluster) == 20);
    }
    CHECK(cluster.inspect("@e[type=item]").entities.size() < 15);
  });
}

TEST_CASE("of two players who place a block in one spot, the first does and the second keeps it") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 3)};
    for (const auto& [name, item] : {std::pair{"First", "stone"}, std::pair{"Second", "glass"}}) {
      enter(cluster, name);
      cluster.send(name, packets::conjure(item, 1));
    }
    cluster.run("gamemode survival @a");
    cluster.send("First", packets::use_item_on({-2, -61, -2}, face::up));
    cluster.send("Second", packets::use_item_on({-2, -61, -2}, face::up));
    cluster.run_frames();
    CHECK(cluster.inspect("block -2 -60 -2").block == find_block("stone"));
    CHECK(count_items(cluster) == 1);
  });
}

TEST_CASE("edits and inventories wait for a player who has left") {
  simulated_cluster cluster{vanilla(), small_cells()};
  enter(cluster, "Builder");
  cluster.send("Builder", packets::move({900.5, -60, 900.5}));
  cluster.send("Builder", packets::conjure("stone", 7));
  cluster.run_frames();
  cluster.send("Builder", packets::action(hand_action::start_destroy_block, {902, -61, 900}));
  cluster.leave("Builder");
  cluster.run_frames(2);
  CHECK(cluster.inspect("block 902 -61 900").block == unloaded);

  CHECK(enter(cluster, "Builder").teleported_to == vec3{900.5, -60, 900.5});
  CHECK(cluster.inspect("block 902 -61 900").block == air);
  CHECK(count_items(cluster) == 7);
}

TEST_CASE("a second login displaces the first, and a full server refuses") {
  auto setup = small_cells(1, 0, 1);
  setup.world.max_players = 1;
  simulated_cluster cluster{vanilla(), setup};
  enter(cluster, "Twin");
  CHECK(enter(cluster, "Twin", 1).teleports == 1);
  CHECK(cluster.inspect("@a").entities.size() == 1);
  CHECK(enter(cluster, "Third").kicked == "multiplayer.disconnect.server_full");
}
