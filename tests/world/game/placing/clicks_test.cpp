#include "tests/world/storage/saving.hpp"
#include "world/data/items.hpp"
#include "world/entity/player.hpp"

#include <doctest/doctest.h>
#include <schemas/packet_ids.hpp>

#include <string_view>

namespace apiary::test {
namespace {

using hand_action = protocol::serverbound::player_action::kind;

constexpr block_pos ground{-2, -61, -2};

/// A stick that is used on a block turns into an apple.
const game_definition& with_magic_stick() {
  static const auto game = vanilla_with([](rules& laws) {
    laws.blocks.add_item("stick", {.use_on = [](work_site&, const click&, item_stack& held) {
                           held = {*find_item("apple"), 1};
                           return true;
                         }});
  });
  return game;
}

void enter_with(simulated_cluster& cluster, std::string_view mode, std::string_view item,
                int count) {
  enter(cluster, "Ann");
  cluster.send("Ann", packets::conjure(item, count));
  cluster.run_frames();
  cluster.run(fmt::format("gamemode {} Ann", mode));
}

int carried(simulated_cluster& cluster, std::string_view item) {
  int count = 0;
  const auto ann = only(cluster, "Ann");
  for (const auto& stack : ann.components.find<inventory>()->slots)
    count += stack.item == find_item(item) ? stack.count : 0;
  return count;
}

int lying(simulated_cluster& cluster, std::string_view item) {
  int count = 0;
  const auto found = cluster.inspect("@e[type=item]");
  for (const auto& [id, entity] : found.entities)
    if (const auto& stack = entity.components.find<dropped_item>()->stack;
        stack.item == find_item(item))
      count += stack.count;
  return count;
}

block_state on_ground(simulated_cluster& cluster) {
  return cluster.inspect("block -2 -60 -2").block;
}

void click_ground(simulated_cluster& cluster) {
  cluster.send("Ann", packets::use_item_on(ground, face::up));
}

} // namespace

TEST_CASE("what a hook leaves goes to the hand, else to the inventory, else to the ground") {
  simulated_cluster cluster{with_magic_stick(), small_cells()};
  enter_with(cluster, "survival", "stick", 3);
  click_ground(cluster);
  cluster.run_frames();
  CHECK(carried(cluster, "stick") == 2);
  CHECK(carried(cluster, "apple") == 1);

  cluster.run("clear Ann apple");
  cluster.run("give Ann stone 2240");
  click_ground(cluster);
  cluster.run_frames();
  CHECK(lying(cluster, "apple") == 1);

  click_ground(cluster);
  cluster.run_frames();
  CHECK(carried(cluster, "stick") == 0);
  CHECK(carried(cluster, "apple") >= 1);
  CHECK(carried(cluster, "apple") + lying(cluster, "apple") == 2);
}

TEST_CASE("in creative mode the stack stays, and what is new is given once") {
  simulated_cluster cluster{with_magic_stick(), small_cells()};
  enter_with(cluster, "creative", "stick", 1);
  click_ground(cluster);
  click_ground(cluster);
  cluster.run_frames();
  CHECK(carried(cluster, "stick") == 1);
  CHECK(carried(cluster, "apple") == 1);
}

TEST_CASE("an item is placed at most once, whatever else happens in that frame") {
  simulated_cluster cluster{vanilla(), small_cells(1, 2)};
  enter_with(cluster, "survival", "stone", 1);
  click_ground(cluster);
  bool has_left = false;
  SUBCASE("a second click") {
    cluster.send("Ann", packets::use_item_on({2, -61, 2}, face::up));
  }
  SUBCASE("another slot") {
    cluster.send("Ann", packets::select_slot(4));
  }
  SUBCASE("a swap of hands") {
    cluster.send("Ann", packets::action(hand_action::swap_item_with_offhand));
  }
  SUBCASE("a drop") {
    cluster.send("Ann", packets::action(hand_action::drop_item));
  }
  SUBCASE("leaving") {
    cluster.leave("Ann");
    has_left = true;
  }
  cluster.run_frames(2);
  if (has_left)
    enter(cluster, "Ann");
  const int placed = on_ground(cluster) == find_block("stone") ? 1 : 0;
  CHECK(placed + carried(cluster, "stone") + lying(cluster, "stone") == 1);
  CHECK(cluster.inspect("block 2 -60 2").block == air);
}

TEST_CASE("a click whose cursor is far from its block is refused") {
  simulated_cluster cluster{vanilla(), small_cells()};
  enter_with(cluster, "creative", "stone", 1);
  cluster.send("Ann", packets::use_item_on(ground, face::up, {0.5, 1e30, 0.5}));
  cluster.run_frames();
  CHECK(on_ground(cluster) == air);
}

TEST_CASE("either half of a door drops one item in survival, and none in creative mode") {
  for (const std::string_view mode : {"survival", "creative"})
    for (const int y : {-60, -59}) {
      simulated_cluster cluster{vanilla(), small_cells()};
      enter_with(cluster, mode, "oak_door", 1);
      click_ground(cluster);
      cluster.send("Ann", packets::action(hand_action::start_destroy_block, {-2, y, -2}));
      cluster.run_frames(mode == "survival" ? 90 : 0);
      cluster.send("Ann", packets::action(hand_action::stop_destroy_block, {-2, y, -2}));
      cluster.run_frames();
      CHECK(on_ground(cluster) == air);
      CHECK(cluster.inspect("block -2 -59 -2").block == air);
      CHECK(lying(cluster, "oak_door") == (mode == "survival" ? 1 : 0));
    }
}

TEST_CASE("those who watch see a block break once, and the digger not again") {
  simulated_cluster cluster{vanilla(), small_cells()};
  const auto& digger = enter(cluster, "Ann");
  const auto& watcher = enter(cluster, "Bob");
  const auto effects = [&](const simulation::sight& seen) {
    cluster.run_frames(2);
    cluster.settle();
    return seen.count_of(packet_id::play::clientbound::level_event);
  };
  cluster.send("Ann", packets::action(hand_action::start_destroy_block, ground));
  CHECK(effects(digger) == 0);
  CHECK(effects(watcher) == 1);
  cluster.run("setblock 2 -61 2 air destroy");
  CHECK(effects(digger) == 1);
  CHECK(effects(watcher) == 2);
}

TEST_CASE("a falling block is shown, and is in the way") {
  simulated_cluster cluster{vanilla(), small_cells()};
  enter_with(cluster, "creative", "stone", 1);
  cluster.run("setblock -2 -57 -2 gravel");
  cluster.run_frames(3);
  cluster.run("tick freeze");
  cluster.settle();
  const auto found = cluster.inspect("@e[type=falling_block]");
  REQUIRE(found.entities.size() == 1);
  CHECK(cluster.seen_by("Ann").entities.contains(found.entities.begin()->first));
  cluster.send("Ann", packets::use_item_on({-2, -58, -2}, face::up));
  cluster.send("Ann", packets::use_item_on({-1, -58, -2}, face::up));
  cluster.run_frames();
  CHECK(block_at(cluster, "-2 -58 -2") == "air");
  CHECK(block_at(cluster, "-1 -58 -2") == "stone");
}

TEST_CASE("a fall goes on after a restart as if there had been none") {
  simulated_cluster steady{vanilla(), small_cells()};
  simulated_cluster stopped{vanilla(), small_cells()};
  for (auto* cluster : {&steady, &stopped}) {
    cluster->run("setblock -2 -40 -2 anvil[facing=east]");
    cluster->run_frames(10);
  }
  simulated_cluster restarted{vanilla(), on(after_stop(stopped))};
  steady.run_frames(2);
  CHECK(restarted.inspect().entities.size() == 1);
  steady.run_frames();
  for (auto* cluster : {&steady, &restarted})
    cluster->run_frames(30);
  CHECK(describe_difference(steady.inspect(), restarted.inspect()) == std::nullopt);
  CHECK(block_at(restarted, "-2 -60 -2") == "chipped_anvil");
}

} // namespace apiary::test
