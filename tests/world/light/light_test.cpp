#include "tests/support/thread_pool.hpp"
#include "tests/world/light/small_world.hpp"
#include "world/data/properties.hpp"

#include <doctest/doctest.h>

#include <random>

namespace apiary::test {
namespace {

constexpr auto sky = light_kind::sky;
constexpr auto lamps = light_kind::block;

/// By the cache, which the probe must agree with.
int light_in(small_world& world, light_kind kind, block_pos pos) {
  world.update();
  CHECK(world.probed(kind, pos) == world.cached(kind, pos));
  return world.cached(kind, pos);
}

TEST_CASE("a block's light falls by one a step, across columns and around what is in the way") {
  small_world world{{{-1, -1}, {0, 0}}};
  world.set({0, 0, 0}, block_named("glowstone"));
  CHECK(light_in(world, lamps, {0, 0, 0}) == 15);
  CHECK(light_in(world, lamps, {-3, 2, -4}) == 6);
  CHECK(light_in(world, lamps, {-14, 0, 0}) == 1);
  CHECK(light_in(world, lamps, {-15, 0, 0}) == 0);
  CHECK(light_in(world, lamps, {0, -1, 0}) == 0);
  world.set({-1, 0, 0}, block_named("stone"));
  CHECK(light_in(world, lamps, {-2, 0, 0}) == 11);
  world.set({0, 0, 0}, air);
  CHECK(light_in(world, lamps, {-2, 0, 0}) == 0);
}

TEST_CASE("the sky shines down a shaft without loss, but fades under water and under a roof") {
  small_world world{{{-1, -1}, {0, 0}}};
  world.fill({3, -16, 3}, {3, -1, 3}, air);
  world.set({3, 5, 3}, block_named("glass"));
  CHECK(light_in(world, sky, {3, -16, 3}) == 15);
  CHECK(light_in(world, sky, {5, -17, 3}) == 13);
  world.set({3, -1, 3}, block_named("water"));
  CHECK(light_in(world, sky, {3, -4, 3}) == 11);
  world.fill({-10, 40, -10}, {-2, 40, -2}, block_named("stone"));
  CHECK(light_in(world, sky, {-6, 0, -6}) == 10);
}

TEST_CASE("a slab is lit itself, and shades what is under it") {
  small_world world{{{0, 0}, {0, 0}}};
  world.fill({8, -3, 8}, {8, -2, 8}, air);
  world.set({8, -1, 8}, block_named("stone_slab"));
  CHECK(light_in(world, sky, {8, -1, 8}) == 15);
  CHECK(light_in(world, sky, {8, -2, 8}) == 0);
}

TEST_CASE("a column is lit anew when its neighbour comes or goes") {
  small_world world{{{0, 0}, {1, 0}}};
  world.set({16, 0, 8}, block_named("torch"));
  const auto neighbour = std::exchange(world.columns[{1, 0}], nullptr);
  CHECK(light_in(world, lamps, {15, 0, 8}) == 0);
  world.columns[{1, 0}] = neighbour;
  CHECK(light_in(world, lamps, {15, 0, 8}) == 13);
  world.columns[{1, 0}] = nullptr;
  CHECK(light_in(world, lamps, {15, 0, 8}) == 0);
  CHECK_FALSE(world.cache.light_at({1, 0}));
}

TEST_CASE("a column's first light waits for a neighbour that is expected") {
  small_world world{{{0, 0}, {1, 0}}};
  const auto update = [&] {
    world.cache.update([&](column_pos pos) -> const column_ptr& { return world.find(pos); },
                       inline_pool(), [](column_pos pos) { return pos == column_pos{1, 0}; });
  };
  const auto neighbour = std::exchange(world.columns[{1, 0}], nullptr);
  update();
  CHECK_FALSE(world.cache.light_at({0, 0}));
  world.columns[{1, 0}] = neighbour;
  world.cache.note_edit({1, 0});
  update();
  CHECK(world.cache.light_at({0, 0}) == world.from_scratch({0, 0}));
}

TEST_CASE("a dimension without a sky has only the light of blocks") {
  small_world world{{{0, 0}, {0, 0}}};
  auto& blocks = world.columns.begin()->second;
  auto about = blocks->about();
  about.has_sky = false;
  blocks = std::make_shared<column>(
      about, std::vector<section_ptr>{blocks->sections().begin(), blocks->sections().end()});
  world.set({8, 0, 8}, block_named("torch"));
  CHECK(light_in(world, lamps, {8, 1, 8}) == 13);
  CHECK(world.cached(sky, {8, 40, 8}) == 0);
}

TEST_CASE("the probe reads little where the answer is near") {
  small_world world{{{-1, -1}, {0, 0}}};
  CHECK(world.probed(sky, {0, 0, 0}) == 15);
  CHECK(std::exchange(world.reads, 0) <= 50);
  CHECK(world.probed(lamps, {0, -5, 0}) + world.probed(sky, {0, -5, 0}) == 0);
  CHECK(std::exchange(world.reads, 0) == 2);
  CHECK(world.probed(lamps, {0, 20, 0}, 13) == 0);
  CHECK(world.reads == 25);
}

TEST_CASE("a flat world's columns share their light") {
  small_world world{{{-10, -10}, {10, 10}}};
  world.update();
  // The middle, the edges and the corners.
  CHECK(world.cache.floods() == 9);
  CHECK(world.cache.light_at({3, 4}).packed() == world.cache.light_at({-7, 0}).packed());
  CHECK(world.cache.light_at({3, 4}).packed()->size() < 20);
}

TEST_CASE("an edit costs only the columns whose light it can change") {
  small_world world{{{-2, -2}, {2, 2}}};
  const auto dust = block_named("redstone_wire");
  world.update();
  const auto floods = world.cache.floods();
  const auto far_light = world.cache.light_at({1, 0}).packed();
  for (const auto state : {dust, props::power.with(dust, 9), block_named("repeater"), air}) {
    world.set({1, 0, 1}, state);
    world.update();
  }
  CHECK(world.cache.floods() == floods);

  world.set({1, 0, 1}, block_named("torch"));
  world.update();
  CHECK(world.cache.floods() == floods + 4);
  CHECK(world.cache.light_at({1, 0}).packed() == far_light);
}

class random_builder {
public:
  explicit random_builder(unsigned seed) : random_{seed} {}

  int below(int limit) { return static_cast<int>(random_() % limit); }
  block_pos place() { return {below(48) - 16, below(64) - 16, below(48) - 16}; }

  void edit(small_world& world) {
    const auto corner = place();
    const auto state = any_state();
    const auto kind = below(4);
    if (kind == 0)
      world.set(corner, state);
    else if (kind == 1)
      world.fill(corner, corner + block_pos{below(24), below(2), below(24)}, state);
    else if (kind == 2)
      world.fill(corner, corner + block_pos{below(3), below(30), below(3)}, air);
    else
      world.fill_with(corner, corner + block_pos{5, 3, 5}, [&] { return any_state(); });
    latest = corner;
  }

  block_pos latest;

private:
  block_state any_state() {
    constexpr std::array names{"air",    "air",         "stone",        "stone",
                               "water",  "oak_leaves",  "glass",        "torch",
                               "snow",   "oak_slab",    "oak_stairs",   "oak_stairs",
                               "piston", "piston_head", "oak_shelf",    "enchanting_table",
                               "light",  "glowstone",   "redstone_lamp"};
    const auto& block = detail::block_row(block_named(names[below(names.size())]));
    return static_cast<block_state>(block.first_state
                                    + below(block.last_state - block.first_state + 1));
  }

  std::mt19937 random_;
};

void check_against_probe(const small_world& world, random_builder& builder) {
  for (int sample = 0; sample < 12; ++sample) {
    const auto pos =
        builder.latest
        + block_pos{builder.below(13) - 4, builder.below(13) - 8, builder.below(13) - 4};
    if (!world.find(column_of(pos)))
      continue;
    INFO(pos.x, " ", pos.y, " ", pos.z);
    for (const auto kind : all_light_kinds) {
      const int level = world.cached(kind, pos);
      const int at_least = 1 + builder.below(15);
      REQUIRE(world.probed(kind, pos) == level);
      REQUIRE(world.probed(kind, pos, at_least) == (level >= at_least ? level : 0));
    }
  }
}

TEST_CASE("under random edits the cache equals light from scratch, and the probe") {
  thread_pool pool{2};
  for (unsigned seed = 1; seed <= 2; ++seed) {
    random_builder builder{seed};
    small_world world{{{-1, -1}, {2, 1}}};
    column_ptr unloaded_column;
    for (int round = 0; round < 50; ++round) {
      INFO("seed ", seed, ", round ", round);
      for (int edits = 1 + builder.below(2); edits > 0; --edits)
        builder.edit(world);
      if (builder.below(10) == 0)
        std::swap(world.columns[{1, 0}], unloaded_column);
      if (builder.below(10) == 0) {
        world.want_only({column_pos{builder.below(3) - 1, 0}});
        world.update();
        builder.edit(world);
        world.want_all();
      }
      world.update(pool);
      for (const auto& [pos, blocks] : world.columns)
        if (blocks)
          REQUIRE((world.cache.light_at(pos) == world.from_scratch(pos)));
      check_against_probe(world, builder);
    }
  }
}

} // namespace
} // namespace apiary::test
