#include "tests/world/storage/saving.hpp"
#include "world/block/work_site.hpp"

#include <schemas/packet_ids.hpp>

#include <string>
#include <vector>

namespace apiary::test {
namespace {

namespace ids = packet_id::play::clientbound;

/// The piston starts in the last frame that this runs. It takes honey with an item on it over a
/// cell's border.
void start_push(simulated_cluster& cluster) {
  cluster.submit("setblock -2 -55 3 piston[facing=east]");
  cluster.submit("setblock -1 -55 3 honey_block");
  cluster.submit(summon_item("-0.5 -54 3.5"));
  cluster.run_frames(5);
  cluster.run("setblock -3 -55 3 redstone_block");
}

TEST_CASE("a push that is saved at any moment goes on as if it had not been") {
  for (int frames = 0; frames < 3; ++frames) {
    CAPTURE(frames);
    simulated_cluster steady{vanilla(), {}};
    simulated_cluster first{vanilla(), small_cells(1, 1)};
    for (auto* cluster : {&steady, &first}) {
      start_push(*cluster);
      cluster->run_frames(frames);
      cluster->run("tick freeze");
    }
    const auto disk = after_stop(first);
    REQUIRE(disk->remove("world.store"));
    simulated_cluster second{vanilla(), on(disk)};
    second.run("tick unfreeze");
    second.run_frames(10);
    const auto resumed = second.inspect();
    steady.run("tick unfreeze");
    steady.run_frames(static_cast<int>(resumed.tick - steady.inspect("").tick - 1));
    CHECK(describe_difference(steady.inspect(), resumed) == std::nullopt);
    CHECK(block_at(second, "0 -55 3") == "honey_block");
    CHECK(only(second).feet().x == doctest::Approx(0.5));
  }
}

TEST_CASE("a moving block with only vanilla's tags arrives") {
  simulated_cluster cluster{vanilla(), {}};
  cluster.run("setblock 0 -55 0 moving_piston{blockState:{Name:\"minecraft:oak_log\",Properties:"
              "{axis:\"x\"}},facing:5,extending:1b,source:0b,progress:0.5f}");
  CHECK(block_at(cluster, "0 -55 0") == "moving_piston");
  CHECK(to_string(cluster.inspect("block 0 -55 0").block) == "minecraft:oak_log[axis=x]");
}

TEST_CASE("one that carries a block which the game does not have stays as it is") {
  simulated_cluster cluster{vanilla(), {}};
  cluster.run("setblock 0 -55 0 moving_piston{blockState:{Name:\"mod:gear\"},progress:0.5f}");
  cluster.run_frames(5);
  CHECK(says(cluster.run("data get block 0 -55 0 blockState.Name"), "mod:gear"));
}

TEST_CASE("nothing is pushed out of the world") {
  simulated_cluster cluster{vanilla(), {}};
  for (const auto* line :
       {"setblock 0 318 0 piston[facing=up]", "setblock 0 319 0 stone",
        "setblock 2 319 0 piston[facing=up]", "setblock 4 317 0 piston[facing=up]",
        "setblock 4 318 0 stone", "setblock 6 -63 0 piston[facing=down]", "setblock 6 -64 0 stone",
        "fill 0 317 1 4 319 1 redstone_block", "setblock 6 -63 1 redstone_block"})
    cluster.submit(line);
  cluster.run_frames(4);
  for (const auto* stuck : {"0 318 0", "2 319 0", "6 -63 0"})
    CHECK(says(to_string(cluster.inspect(fmt::format("block {}", stuck)).block), "extended=false"));
  CHECK(block_at(cluster, "0 319 0") == "stone");
  CHECK(block_at(cluster, "4 319 0") == "stone");
}

TEST_CASE("a push that would reach a column that is not loaded fails whole") {
  // Pistons tick only well inside what is loaded, so this one acts at once.
  const auto game = vanilla_with([](rules& laws) {
    laws.blocks.add(block_set::named({"piston"}),
                    {.neighbour_changed = [](work_site& site, block_ref piston, block_state) {
                      site.blocks.for_each<&block_behaviour::event>(
                          piston.state, [&](const auto& hook) { hook(site, piston, 0, 5); });
                    }});
  });
  simulated_cluster cluster{game, small_cells()};
  cluster.run("forceload add 1600 1600");
  int edge = 1615;
  while (block_at(cluster, fmt::format("{} -55 1600", edge + 1)) != "unloaded")
    edge += 16;
  const auto push_row_ending_at = [&](int last, int y) {
    cluster.submit(fmt::format("fill {} {} 1600 {} {} 1600 stone", last - 2, y, last, y));
    cluster.submit(fmt::format("setblock {} {} 1600 piston[facing=east]", last - 3, y));
    cluster.run(fmt::format("setblock {} {} 1600 redstone_block", last - 4, y));
    return block_at(cluster, fmt::format("{} {} 1600", last - 2, y));
  };
  CHECK(push_row_ending_at(edge - 1, -50) == "moving_piston");
  CHECK(push_row_ending_at(edge, -55) == "stone");
  CHECK(block_at(cluster, fmt::format("{} -55 1600", edge)) == "stone");
}

TEST_CASE("a client hears of the event, and of the blocks only when they have arrived") {
  simulated_cluster cluster{vanilla(), small_cells()};
  const auto& seen = enter(cluster, "Ash");
  const auto changes = [&] {
    cluster.settle();
    return std::pair{seen.count_of(ids::block_update), seen.count_of(ids::section_blocks_update)};
  };
  cluster.submit("setblock 15 -55 3 piston[facing=east]");
  cluster.run("setblock 16 -55 3 stone");
  const auto [singles, batches] = changes();
  cluster.run("setblock 15 -55 4 redstone_block");
  cluster.run_frames();
  // The power and the base. The head and the stone are in the next column.
  const auto [singles_meanwhile, batches_meanwhile] = changes();
  CHECK(singles_meanwhile - singles + 2 * (batches_meanwhile - batches) == 2);
  CHECK(seen.count_of(ids::block_event) == 1);
  CHECK(seen.count_of(ids::sound) == 1);
  cluster.run_frames();
  CHECK(changes() == std::pair{singles_meanwhile, batches_meanwhile + 1});
  CHECK(seen.faults.empty());
}

TEST_CASE("what rests on a moving block fares the same whether or not entities sleep") {
  std::vector<simulation::inspection> ends;
  for (const bool sleeps : {true, false}) {
    auto setup = small_cells();
    setup.world.entity_sleep = sleeps;
    simulated_cluster cluster{vanilla(), setup};
    cluster.submit("setblock -1 -55 3 stone");
    cluster.submit("setblock -2 -55 3 sticky_piston[facing=east]");
    // They lie beside the rod, and lose their ground one after the other.
    for (const auto* x : {"-0.8", "-0.3"})
      cluster.submit(summon_item(fmt::format("{} -54 3.1", x)));
    cluster.run_frames(5);
    cluster.run("setblock -3 -55 3 redstone_block");
    cluster.run_frames(4);
    ends.push_back(cluster.inspect());
  }
  CHECK(describe_difference(ends.front(), ends.back()) == std::nullopt);
}

} // namespace
} // namespace apiary::test
