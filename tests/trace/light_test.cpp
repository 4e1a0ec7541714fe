#include "tests/support/columns.hpp"
#include "tests/support/simulation.hpp"

#include <schemas/packet_ids.hpp>

using namespace apiary;
using namespace apiary::test;

namespace {

int light_seen(const simulation::sight& seen, light_kind kind, block_pos pos) {
  const auto section = build_height{}.section_of(pos.y + 16);
  return level_in(seen.light.at(column_of(pos)).section(kind, section), index_in_section(pos));
}

void let_light_arrive(simulated_cluster& cluster, int frames = 1) {
  for (int frame = 0; frame < frames; ++frame) {
    cluster.run_frames();
    cluster.settle();
  }
}

} // namespace

TEST_CASE("a client sees light cross the borders of cells and nodes, in the frame of the edit") {
  for_each_seed([](auto seed) {
    auto setup = small_cells(seed, seed % 3, seed % 2);
    setup.world.cell_size = seed % 4 == 0 ? 16 : 4;
    simulated_cluster cluster{vanilla(), setup};
    const auto& seen = enter(cluster, "Owl", setup.gateways * (setup.workers + 1));
    const auto after = [&](const std::string& line, light_kind kind, block_pos pos) {
      cluster.run(line);
      cluster.settle();
      return light_seen(seen, kind, pos);
    };
    CHECK(light_seen(seen, light_kind::sky, {-1, -60, -1}) == 15);
    CHECK(light_seen(seen, light_kind::sky, {-1, -61, -1}) == 0);
    CHECK(after("setblock -2 -60 -2 glowstone", light_kind::block, {3, -60, 1}) == 7);
    CHECK(light_seen(seen, light_kind::block, {-6, -60, 1}) == 8);
    cluster.run("tick freeze");
    CHECK(after("setblock -2 -60 -2 air", light_kind::block, {-6, -60, 1}) == 0);
    CHECK(after("fill -20 90 -20 2 90 2 stone", light_kind::sky, {-3, 0, -5}) == 9);
    CHECK(after("fill 0 90 -20 20 90 2 stone", light_kind::sky, {-3, 0, -5}) == 7);
    CHECK(after("fill -20 90 -20 20 90 2 air", light_kind::sky, {-3, 80, -5}) == 15);
    CHECK(seen.count_of(packet_id::play::clientbound::level_chunk_with_light) == 25);
    CHECK(seen.faults.empty());
  });
}

TEST_CASE("the light of a column that loads later gets to the columns that a client has") {
  for_each_seed([](auto seed) {
    auto setup = small_cells(seed, 2);
    setup.world.view_distance = 4;
    simulated_cluster cluster{vanilla(), setup};
    cluster.run("forceload add 576 8");
    cluster.run("setblock 577 -60 8 glowstone");
    cluster.run("forceload remove all");
    const auto& seen = enter(cluster, "Owl");
    // The last column that is loaded is the last that it sees, and the last of a cell.
    cluster.run("tp Owl 504 -60 8");
    let_light_arrive(cluster, 6);
    CHECK(light_seen(seen, light_kind::block, {574, -60, 8}) == 0);
    cluster.run("forceload add 576 8");
    let_light_arrive(cluster);
    CHECK(light_seen(seen, light_kind::block, {574, -60, 8}) == 12);
  });
}

TEST_CASE("a cell that moves to another node costs its clients no light") {
  for_each_seed([](auto seed) {
    simulated_cluster cluster{vanilla(), small_cells(seed, 2)};
    const auto& seen = enter(cluster, "Owl");
    cluster.run("setblock 1 -60 1 glowstone");
    let_light_arrive(cluster);
    const auto before = seen;
    for (const std::string node : {"node-1", "node-2"}) {
      cluster.run("apiary drain " + node);
      let_light_arrive(cluster, 5);
    }
    CHECK((seen.light == before.light));
    for (const auto id : {packet_id::play::clientbound::light_update,
                          packet_id::play::clientbound::level_chunk_with_light})
      CHECK(seen.count_of(id) == before.count_of(id));
  });
}

TEST_CASE("an edit at a border calls no neighbour to light it unless that is watched") {
  simulated_cluster cluster{vanilla(), small_cells()};
  cluster.run("forceload add 512 512 639 575");
  cluster.run_frames(3);
  cluster.run("tick freeze");
  cluster.take_trace();
  cluster.run("setblock 572 -60 530 glowstone");
  cluster.run_frames(3);
  const auto trace = cluster.take_trace();
  CHECK(trace.with("-> cell(9,8)@0 Halo").size() == 1);
  CHECK(trace.with("-> cell(9,8)@0 Barrier snapshot").text() == "");
}
