#include "tests/support/simulation.hpp"

using namespace apiary;
using namespace apiary::test;

namespace {

struct greeting {
  static constexpr std::string_view name = "test:greeting";
};

struct greeted {
  static constexpr std::string_view name = "test:greeted";
  std::vector<game_tick> at_ages;
};

/// At the age of three, each pig greets the mobs around it.
game_definition greeting_pigs() {
  return vanilla_with([](rules& laws) {
    laws.outfit(*find_entity_type("pig"), [](ecs::bundle& pig, const nbt::value&) -> result<> {
      pig.set(greeted{});
      return {};
    });
    laws.fixed_update
        .add("greet",
             [](const ticking_subject& self, const position& feet) {
               if (self.age() == 3)
                 for (const auto& other :
                      self.bodies_in(layer::mobs, box{feet.value, feet.value}.grown(8)))
                   self.send(other, greeting{});
             })
        .in_set(game::sets::react);
    laws.entity_events.on<greeting>([](const subject& self, const greeting&) {
      self.get<greeted>().at_ages.push_back(self.age());
    });
  });
}

} // namespace

TEST_CASE("a hand-over is one message, straight from cell to cell") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed)};
    cluster.run(summon_item("-1.0 -58 8.0", "Motion:[0.4d,0d,0d]"));
    cluster.take_trace();
    cluster.run_frames(20);
    CHECK(cluster.take_trace().with("HandOver").text()
          == "frame 4 publish: cell(-1,0)@0 -> cell(0,0)@0 HandOver 1 row\n");
    CHECK(only(cluster).feet().x > 0);
  });
}

TEST_CASE("entities that cross together share their hand-over, also between nodes") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 3)};
    for (const auto* where : {"-1.0 -58 4.0", "-1.0 -58 8.0", "-1.0 -58 20.0"})
      cluster.submit(summon_item(where, "Motion:[0.4d,0d,0d]"));
    cluster.run_frames(20);
    const auto hand_overs = cluster.take_trace().with("HandOver");
    REQUIRE(hand_overs.size() == 1);
    CHECK(hand_overs.events()[0].detail == "3 rows");
    CHECK(hand_overs.events()[0].from.node != hand_overs.events()[0].to.node);
  });
}

TEST_CASE("an effect crosses a border in the tick that sent it") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{greeting_pigs(), small_cells(seed, 3)};
    for (const auto* where : {"-2 -60 8", "2 -60 8", "4 -60 8"})
      cluster.submit(fmt::format("summon pig {} {{NoAI:1b}}", where));
    cluster.run_frames(6);
    const auto across = cluster.take_trace().with("Effects").with("cell(-1,0)");
    CHECK(across.with("frame 4 entities").with("2 effects").size() == 2);
    CHECK(across.size() == 2);
    const auto pigs = cluster.inspect().entities;
    REQUIRE(pigs.size() == 3);
    for (const auto& [id, pig] : pigs)
      CHECK(pig.components.template find<greeted>()->at_ages == std::vector<game_tick>{3, 3});
  });
}

TEST_CASE(
    "a player crosses to another node and has its cell moved, and its client notices neither") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 3, 2)};
    cluster.run("summon pig 3 -60 3 {NoAI:1b}");
    const auto& walker = enter(cluster, "Walker", 4);
    const auto& watcher = enter(cluster, "Watcher", 5);
    const auto columns = watcher.columns;
    cluster.take_trace();

    for (int pace = 1; pace <= 12; ++pace) {
      cluster.send("Walker", packets::move({0.5 - pace * 0.25, -60, 0.5}));
      cluster.run(fmt::format("apiary move {} 0 node-{}", pace % 2 == 0 ? -1 : 1, 1 + pace % 3));
    }
    const auto trace = cluster.take_trace();
    CHECK(trace.with("HandOver").size() == 1);
    CHECK(trace.with("surrender").size() >= 10);
    for (const auto* client : {&walker, &watcher}) {
      CHECK(client->faults.empty());
      CHECK(client->spawns == 2);
      CHECK(client->teleports == 1);
      CHECK(client->columns.size() == 25);
    }
    CHECK(watcher.columns == columns);
    CHECK(watcher.entities.at(offline_uuid("Walker")) == vec3{-2.5, -60, 0.5});
  });
}

TEST_CASE("letters do overtake barriers and trail them, so the counts are what keeps order") {
  std::size_t late_letters = 0;
  for_each_seed([&](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 3)};
    cluster.run(summon_item("1.0 100 1.0"));
    cluster.run_frames(40);
    std::map<address, std::uint64_t> barrier_rounds;
    const auto trace = cluster.take_trace();
    for (const auto& event : trace.events()) {
      if (event.type == "Barrier")
        barrier_rounds[event.to] = event.when.round;
      else if (event.type == "Halo" && event.when.round < barrier_rounds[event.to])
        ++late_letters;
    }
  });
  CHECK(late_letters > 0);
}
