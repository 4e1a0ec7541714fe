#include "tests/support/simulation.hpp"

#include <schemas/packet_ids.hpp>

namespace apiary::test {
namespace {

constexpr int herd_size = 60;

/// Pigs that fall from a height, in one tile.
void drop_herd(simulated_cluster& cluster) {
  for (int number = 0; number < herd_size; ++number)
    cluster.submit(fmt::format("summon pig {} {} {} {{Invulnerable:1b}}", 2 + number % 8 * 3,
                               -40 + number % 5, 2 + number / 8 * 3));
}

std::size_t moves_in(const simulation::sight& seen) {
  namespace ids = packet_id::play::clientbound;
  return seen.count_of(ids::move_entity_pos) + seen.count_of(ids::move_entity_pos_rot);
}

TEST_CASE("a crowd's moves are sent in every third tick, and all see where it stops") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 2)};
    const auto& early = enter(cluster, "Early");
    drop_herd(cluster);
    cluster.run_frames(4);
    cluster.settle();
    const auto before = moves_in(early);
    cluster.run_frames(6);
    cluster.settle();
    CHECK(moves_in(early) - before == 2 * herd_size);

    // This one first sees them while some of their moves are held back.
    const auto& late = enter(cluster, "Late");
    cluster.run_frames(40);
    cluster.submit("tick freeze");
    cluster.run_frames(2);
    const auto herd = cluster.inspect("@e[type=pig]").entities;
    cluster.settle();
    REQUIRE(herd.size() == herd_size);
    for (const auto* seen : {&early, &late})
      for (const auto& [id, pig] : herd)
        CHECK(length_squared(seen->entities.at(id) - pig.feet()) < 1e-6);
  });
}

TEST_CASE("players in a crowd see each other's steps across cells, and never their own") {
  constexpr int walkers = 36;
  auto setup = small_cells(3, 2, 1);
  setup.world.max_players = walkers;
  simulated_cluster cluster{vanilla(), setup};
  std::vector<const simulation::sight*> sights(walkers);
  for (int number = 0; number < walkers; ++number)
    sights[number] = &enter(cluster, fmt::format("Walker{}", number), number % 2 == 0 ? 0 : 3);
  for (int step = 1; step <= 20; ++step) {
    for (int number = 0; number < walkers; ++number)
      cluster.send(fmt::format("Walker{}", number),
                   packets::move({1 + number * 0.2 - step * 0.1, -60, 0.5 + step * 0.2}));
    cluster.run_frames();
  }
  cluster.run_frames(3);
  const auto crowd = cluster.inspect("@a").entities;
  cluster.settle();
  for (const auto* seen : sights) {
    CHECK(seen->faults.empty());
    CHECK(seen->spawns == walkers - 1);
    for (const auto& [id, feet] : seen->entities)
      CHECK(length_squared(feet - crowd.at(id).feet()) < 1e-6);
  }
}

} // namespace
} // namespace apiary::test
