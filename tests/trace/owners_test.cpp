#include "tests/support/simulation.hpp"
#include "world/owner/scoreboard.hpp"

using namespace apiary;
using namespace apiary::test;

namespace {

struct last_seen {
  static constexpr std::string_view name = "test:last_seen";
  std::int32_t score = 0;
};

/// For their first 100 ticks, pigs add 1 to a score, and they keep reading it.
game_definition counting_pigs() {
  return vanilla_with([](rules& laws) {
    laws.watch<scoreboard>();
    laws.outfit(*find_entity_type("pig"), [](ecs::bundle& pig, const nbt::value&) -> result<> {
      pig.set(last_seen{});
      return {};
    });
    const auto count = [](const ticking_subject& self, last_seen& seen) {
      if (self.age() <= 100)
        self.ask<scoreboard>(add_to_score{"total", "oinks"});
      seen.score = self.global<scoreboard>().score_of("total", "oinks").value_or(0);
    };
    laws.fixed_update.add("count", count).in_set(game::sets::react);
  });
}

} // namespace

TEST_CASE("two far cells that each add 1 to a score for 100 ticks give exactly 200") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{counting_pigs(), small_cells(seed, 2)};
    cluster.submit("scoreboard objectives add oinks dummy");
    cluster.submit("execute in the_end run forceload add 90000 0");
    cluster.submit("execute in the_end run summon pig 90000 4 0 {NoAI:1b}");
    cluster.submit("summon pig 0 -60 0 {NoAI:1b}");
    cluster.run_frames(50);
    // In its 50th tick, each has seen what both asked for in 49.
    for (const auto& [id, pig] : cluster.inspect().entities)
      CHECK(pig.components.template find<last_seen>()->score == 98);
    cluster.run_frames(60);
    CHECK(says(cluster.run("scoreboard players get total oinks"), "total has 200"));
  });
}

TEST_CASE("an owner that does not change neither gets mail nor sends any") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 1)};
    enter(cluster, "Idler");
    cluster.take_trace();
    for (const auto* line : {"summon pig", "time query gametime", "gamerule pvp", "say hello"})
      cluster.run(line);
    cluster.run_frames(50);
    CHECK(cluster.take_trace().with("owner").text() == "");

    cluster.run("gamerule pvp false");
    cluster.run_frames(5);
    const auto trace = cluster.take_trace().with("owner");
    CHECK(trace.size() == 2);
    CHECK(trace.with("Settled apiary:game_rules").size() == 1);
  });
}

TEST_CASE("a cell gets a version of the state once, and only if a rule watches it") {
  simulated_cluster cluster{vanilla(), small_cells(1)};
  cluster.run(summon_item("8 9000 8"));
  cluster.run_frames(3);
  cluster.take_trace();
  cluster.submit("scoreboard objectives add unwatched dummy");
  cluster.run("gamerule pvp false");
  cluster.run_frames(20);
  const auto trace = cluster.take_trace().with("-> cell(0,0)");
  CHECK(trace.with("apiary:game_rules").size() == 1);
  CHECK(trace.with("apiary:scoreboard").size() == 0);
}

TEST_CASE("on three nodes, the rounds of a tick do not grow with its lines") {
  const auto messages_for = [](std::size_t lines) {
    simulated_cluster cluster{vanilla(), small_cells(1, 2)};
    for (int made = 0; made < 625; ++made)
      cluster.submit(
          fmt::format("summon pig {} -60 {} {{NoAI:1b}}", made % 25 * 2 - 25, made / 25 * 2 - 25));
    const auto pigs = cluster.inspect().entities;
    cluster.run_frames(3);
    cluster.take_trace();
    for (auto pig = pigs.begin(); lines > 0; --lines, ++pig)
      cluster.submit(fmt::format("damage {} 1", to_string(pig->first)));
    cluster.run_frames();
    const auto trace = cluster.take_trace();
    return std::pair{trace.with("Borrow").size(), trace.with("Barrier").size()};
  };
  CHECK(messages_for(625) == messages_for(40));
}
