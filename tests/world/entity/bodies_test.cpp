#include "tests/support/death.hpp"
#include "world/entity/player.hpp"
#include "world/entity/rows.hpp"
#include "world/entity/surroundings.hpp"

#include <set>

namespace apiary {
namespace {

/// Mobs of mixed widths, scattered over the tile (-1, -1) and the eight around it.
struct scattered_mobs {
  explicit scattered_mobs(std::uint64_t per_tile) {
    std::size_t index = 0;
    area<tile_pos>::around({-1, -1}, 1).for_each([&](tile_pos pos) {
      // The tile to the north stays unloaded.
      if (index != 1)
        loaded[index] = &fill(tiles[index], pos, per_tile);
      ++index;
    });
  }

  tile_snapshot& fill(tile_snapshot& tile, tile_pos pos, std::uint64_t count) {
    body_list list;
    while (list.bodies.size() < count) {
      const vec3 feet{pos.x * 32 + random.between(0, 32), random.between(0, 4),
                      pos.z * 32 + random.between(0, 32)};
      const hitbox size{random.below(20) == 0 ? 4.0F : 0.6F, 1.8F};
      all.push_back(list.bodies.emplace_back(body{{0, all.size()}, feet, size}));
      list.max_width = std::max(list.max_width, size.width);
    }
    tile.set_bodies(layer::mobs, std::make_shared<body_list>(list));
    tile.build_grids(pos);
    return tile;
  }

  keyed_random random{1, 0, {}, "scatter"};
  std::array<tile_snapshot, 9> tiles;
  std::array<const tile_snapshot*, 9> loaded{};
  std::vector<body> all;
};

TEST_CASE("body grids of every density find what a search of all bodies finds") {
  for (const std::uint64_t per_tile : {1, 3, 10, 40, 150, 600}) {
    CAPTURE(per_tile);
    scattered_mobs mobs{per_tile};
    const surroundings near{{-1, -1}, mobs.loaded};
    std::size_t hits = 0;
    for (int search = 0; search < 200; ++search) {
      const vec3 centre{mobs.random.between(-75, 43), 1, mobs.random.between(-75, 43)};
      const auto bounds = box{centre, centre}.grown(search % 10 == 0 ? 30 : 0.5);
      std::multiset<uuid> expected;
      for (const auto& one : mobs.all)
        if (one.bounds().overlaps(bounds))
          expected.insert(one.id);
      std::multiset<uuid> found;
      for (const auto kind : all_layers)
        near.for_each_body(kind, bounds, [&](const body& one) { found.insert(one.id); });
      REQUIRE(found == expected);
      hits += found.size();
    }
    CHECK(hits > per_tile);
  }
}

TEST_CASE("a grid follows its list, also to an empty one") {
  scattered_mobs mobs{5};
  auto& tile = mobs.tiles[4];
  CHECK(tile.grids_are_current());
  tile.set_bodies(layer::mobs, nullptr);
  CHECK_FALSE(tile.grids_are_current());
  tile.build_grids({-1, -1});
  CHECK(tile.grids_are_current());
  int found = 0;
  const surroundings near{{-1, -1}, mobs.loaded};
  near.for_each_body(layer::mobs, {{-29, 0, -29}, {-3, 9, -3}}, [&](const body&) { ++found; });
  CHECK(found == 0);
}

TEST_CASE("a body in the wrong tile stops the process") {
  const auto list = body_list{{body{.position = {-0.1, 0, 0}}}};
  CHECK(test::dies_saying("that it is not in", [&] { body_grid{}.rebuild({0, 0}, list); }));
}

TEST_CASE("bodies are captured by layer, without spectators and entities that do not tick") {
  ecs::store entities;
  const auto spawn = [&](std::uint64_t number, ecs::bundle components) {
    components.set(lifetime{.running = true});
    return entities.spawn({0, number}, components);
  };
  const auto captured = [&](layer kind) { return capture_bodies(entities.default_group(), kind); };
  auto pig = make_entity(*find_entity_type("pig"), {1, 2, 3});
  pig.set(mob{});
  const auto handle = spawn(1, std::move(pig));
  const auto alex = spawn(2, make_player("Alex", {}));
  entities.spawn({0, 3}, make_entity(*find_entity_type("item"), {}));

  const auto mobs = captured(layer::mobs);
  REQUIRE(mobs->bodies.size() == 1);
  CHECK(mobs->bodies[0].id == uuid{0, 1});
  CHECK(mobs->bodies[0].position == vec3{1, 2, 3});
  CHECK(mobs->max_width == 0.9F);
  CHECK(mobs->any_stirred);
  CHECK_FALSE(captured(layer::objects));
  CHECK(captured(layer::players));

  entities.row(alex).get<player>().set_mode(game_mode::spectator);
  CHECK_FALSE(captured(layer::players));
  entities.put_to_sleep(handle);
  CHECK_FALSE(captured(layer::mobs)->any_stirred);
}

} // namespace
} // namespace apiary
