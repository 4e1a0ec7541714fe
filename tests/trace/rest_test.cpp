#include "tests/support/simulation.hpp"
#include "world/data/items.hpp"

using namespace apiary;
using namespace apiary::test;

TEST_CASE("an idle world gets no message at all") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 2)};
    cluster.run_frames(3);
    cluster.take_trace();
    cluster.take_traffic();
    cluster.run_frames(100);
    const auto trace = cluster.take_trace();
    CHECK(trace.with("clock -> clock WakeUp").size() == 100);
    CHECK(trace.size() == 100);
    CHECK(cluster.take_traffic().empty());
  });
}

TEST_CASE("a sleeping cell gets no message while its neighbour works") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed)};
    cluster.submit("forceload add 0 0 127 127");
    cluster.submit(summon_item("100 -60 100"));
    cluster.run_frames(5);
    // This one falls for a long time, in the tile of its cell that is furthest from the other.
    cluster.run(summon_item("8 300 8"));
    cluster.take_trace();
    cluster.run_frames(50);
    const auto trace = cluster.take_trace();
    CHECK(trace.with("-> cell(0,0)@0 Barrier tick").size() == 50);
    CHECK(trace.with("cell(1,1)").text() == "");
  });
}

TEST_CASE("100,000 resting items are neither visited nor mailed, until one loses its footing") {
  const auto game = vanilla_with([](rules& laws) {
    if (!laws.dimension.is_overworld())
      return;
    laws.startup
        .add("strew",
             [](workspace& world) {
               for (int made = 0; made < 100'000; ++made) {
                 const int x = made % 320;
                 const int z = made / 320;
                 auto item = make_entity(*find_entity_type("item"), {x + 0.5, -60, z + 0.5});
                 item.set(dropped_item{{*find_item("apple"), 1}});
                 world.spawn(item);
               }
               area<column_pos>{{0, 0}, {19, 19}}.for_each([&](auto pos) { world.anchor(pos); });
             })
        .after("generate_spawn_area");
  });
  simulated_cluster cluster{game, {}};
  cluster.run_frames(5);
  const auto before = cluster.inspect("").counts;
  REQUIRE(before.entities == 100'000);
  CHECK(before.awake_entities == 0);

  cluster.run_frames(2);
  cluster.take_trace();
  cluster.run_frames(200);
  CHECK(cluster.take_trace().with("cell").size() == 0);
  CHECK(cluster.inspect("").counts.visits == before.visits);

  cluster.run("setblock 100 -61 100 air");
  cluster.run_frames(20);
  const auto after = cluster.inspect("").counts;
  CHECK(after.awake_entities == 0);
  // An edit wakes what is near its section, once.
  CHECK(after.visits - before.visits < 500);
  const auto has_fallen = [](const auto& item) { return item.second.feet().y == -61; };
  CHECK(std::ranges::count_if(cluster.inspect("@e[distance=140..144]").entities, has_fallen) == 1);
}

TEST_CASE("an item that a player cannot take yet causes no block work") {
  simulated_cluster cluster{vanilla(), {}};
  enter(cluster, "Waiter");
  cluster.run(summon_item("0.5 -60 0.5", "PickupDelay:50"));
  cluster.take_trace();
  cluster.run_frames(48);
  CHECK(cluster.take_trace().with("blocks:").text() == "");
  cluster.run_frames(1);
  CHECK(cluster.inspect("@e[type=item]").entities.empty());
}
