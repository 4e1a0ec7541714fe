// A cell takes the next step without a barrier where nothing can come between.

#include "tests/support/simulation.hpp"

using namespace apiary;
using namespace apiary::test;

namespace {

/// A system in `Last`, even one that does nothing, makes cells wait for the barrier to publish.
game_definition with_last_system() {
  return vanilla_with([](rules& laws) { laws.last.add("nothing", [] {}); });
}

/// The steps for which one cell got a barrier since the last trace, in order.
std::vector<std::string> steps_of(simulated_cluster& cluster, std::string_view cell) {
  std::vector<std::string> steps;
  const auto barriers = cluster.take_trace().with(fmt::format("-> {}@0 Barrier", cell));
  for (const auto& event : barriers.events())
    steps.push_back(event.detail.substr(0, event.detail.find_first_of(" ,")));
  return steps;
}

std::vector<std::string> steps_for_a_fall(const game_definition& game, std::uint64_t seed) {
  simulated_cluster cluster{game, small_cells(seed)};
  cluster.run(summon_item("8 300 8"));
  cluster.run_frames(3);
  cluster.take_trace();
  cluster.run_frames();
  return steps_of(cluster, "cell(0,0)");
}

} // namespace

TEST_CASE("a cell that nobody leaves publishes with its tick, unless a system must come between") {
  for_each_seed([](auto seed) {
    CHECK(steps_for_a_fall(vanilla(), seed) == std::vector<std::string>{"tick", "snapshot"});
    CHECK(steps_for_a_fall(with_last_system(), seed)
          == std::vector<std::string>{"tick", "publish", "snapshot"});
  });
}

TEST_CASE("a player's step needs no round for a snapshot before the tick") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed)};
    cluster.run("gamerule random_tick_speed 0");
    enter(cluster, "Walker");
    cluster.take_trace();
    cluster.send("Walker", packets::move({0.75, -60, 0.5}));
    cluster.run_frames();
    CHECK(steps_of(cluster, "cell(0,0)") == std::vector<std::string>{"inputs", "tick", "snapshot"});
  });
}

TEST_CASE("publishing with the tick changes no result, whatever reaches the cell afterwards") {
  for_each_seed([](auto seed) {
    simulated_cluster ahead{vanilla(), small_cells(seed, 2)};
    simulated_cluster in_step{with_last_system(), small_cells(seed)};
    for (auto* cluster : {&ahead, &in_step}) {
      enter(*cluster, "Walker");
      for (const auto* line :
           {"summon tnt -1 -60 9 {fuse:12}", "summon pig 1 -60 9", "summon pig 1.2 -60 9",
            "setblock -1 -58 -8 water", "setblock 2 -50 -3 sand"})
        cluster->submit(line);
      // They cross the border one after another, and so in ticks in which something acts on them.
      for (int start = 1; start <= 30; ++start)
        cluster->submit(fmt::format(
            "summon experience_orb {} -57 {} {{Motion:[-0.3d,0d,0d],NoGravity:1b,Invulnerable:1b}}",
            start * 0.2, 6 + start % 7));
      cluster->submit(summon_item("0.5 -60 -8"));
      cluster->submit(summon_item("-3 -58 2", "Motion:[0.4d,0d,0d]"));
    }
    for (int pace = 1; pace <= 40; ++pace) {
      ahead.send("Walker", packets::move({0.5 - pace * 0.5, -60, 0.5}));
      in_step.send("Walker", packets::move({0.5 - pace * 0.5, -60, 0.5}));
      REQUIRE(describe_difference(in_step.inspect(), ahead.inspect()).value_or("") == "");
    }
  });
}
