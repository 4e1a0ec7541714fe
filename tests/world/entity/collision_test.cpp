#include "tests/support/columns.hpp"
#include "world/base/random.hpp"
#include "world/column/column_draft.hpp"
#include "world/entity/collision.hpp"

#include <doctest/doctest.h>

#include <map>

namespace apiary {
namespace {

constexpr float step_height = 0.6F;

/// Half a block wide, so that every expected distance is exact.
box walker_at(vec3 feet) {
  return box::standing_at(feet, 0.5F, 1.75F);
}

/// Flat ground at y = 0, in the four columns around the origin.
class yard {
public:
  yard() {
    area<column_pos>{{-1, -1}, {0, 0}}.for_each(
        [&](column_pos pos) { window_.add(*(columns_[pos] = test::flat_column(pos))); });
  }

  void put(block_pos pos, std::string_view name) {
    auto& blocks = columns_.at(column_of(pos));
    column_draft draft{blocks};
    draft.set_block(pos, test::block_named(name));
    blocks = draft.finish();
    window_.add(*blocks);
  }

  vec3 walk(vec3 feet, vec3 wanted) const {
    return allowed_move(window_, walker_at(feet), wanted, step_height, true);
  }

  vec3 fly(vec3 feet, vec3 wanted) const {
    return allowed_move(window_, walker_at(feet), wanted, step_height, false);
  }

  const block_window& blocks() const { return window_; }

private:
  std::map<column_pos, column_ptr> columns_;
  block_window window_{{0, 0}};
};

TEST_CASE_FIXTURE(yard, "the floor stops a fall, but not a walk across columns") {
  CHECK(fly({0.5, 5, 0.5}, {1, -2, -3}) == vec3{1, -2, -3});
  CHECK(fly({0.5, 0.25, 0.5}, {0, -1, 0}) == vec3{0, -0.25, 0});
  CHECK(walk({0.5, 0, 0.5}, {-1, -0.08, -1}) == vec3{-1, 0, -1});
}

TEST_CASE_FIXTURE(yard, "a wall stops a walk from each side") {
  put({-1, 0, -1}, "stone");
  CHECK(walk({-2, 0, -0.5}, {2, 0, 0}) == vec3{0.75, 0, 0});
  CHECK(walk({1, 0, -0.5}, {-2, 0, 0}) == vec3{-0.75, 0, 0});
  CHECK(walk({-0.5, 0, -2}, {0, 0, 2}) == vec3{0, 0, 0.75});
  CHECK(walk({-0.5, 0, 1}, {0, 0, -2}) == vec3{0, 0, -0.75});
}

TEST_CASE_FIXTURE(yard, "a box slides along a wall that it touches") {
  for (int z = -2; z <= 2; ++z)
    put({1, 0, z}, "stone");
  CHECK(walk({0.75, 0, -1}, {0.5, -0.08, 2}) == vec3{0, 0, 2});
}

TEST_CASE_FIXTURE(yard, "a ceiling in the section above stops a jump") {
  put({0, 16, 0}, "stone");
  CHECK(fly({0.5, 14, 0.5}, {0, 1, 0}) == vec3{0, 0.25, 0});
}

TEST_CASE_FIXTURE(yard, "a fall ends on top of a slab") {
  put({0, 0, 0}, "oak_slab");
  CHECK(fly({0.5, 2, 0.5}, {0, -3, 0}) == vec3{0, -1.5, 0});
}

TEST_CASE_FIXTURE(yard, "a box steps onto a slab only from the ground, and with room above") {
  put({1, 0, 0}, "oak_slab");
  CHECK(walk({0.5, 0, 0.5}, {0.5, -0.08, 0}) == vec3{0.5, 0.5, 0});
  CHECK(fly({0.5, 0.25, 0.5}, {0.5, -0.5, 0}) == vec3{0.5, 0.25, 0});
  CHECK(fly({0.5, 0.25, 0.5}, {0.5, -0.125, 0}) == vec3{0.25, -0.125, 0});
  CHECK(allowed_move(blocks(), walker_at({0.5, 0, 0.5}), {0.5, 0, 0}, 0, true) == vec3{0.25, 0, 0});
  put({1, 2, 0}, "stone");
  CHECK(walk({0.5, 0, 0.5}, {0.5, -0.08, 0}) == vec3{0.25, 0, 0});
}

TEST_CASE_FIXTURE(yard, "a step rises no more than the ledge") {
  put({1, 0, 0}, "white_carpet");
  CHECK(walk({0.5, 0, 0.5}, {0.5, -0.08, 0}) == vec3{0.5, 0.0625, 0});
}

TEST_CASE_FIXTURE(yard, "a fence reaches into the block above, also across sections") {
  for (const int y : {0, 15}) {
    put({0, y, 0}, "oak_fence");
    CHECK(fly({-0.5, y + 1.25, 0.5}, {1, 0, 0}) == vec3{0.625, 0, 0});
    CHECK(fly({-0.5, y + 1.5, 0.5}, {1, 0, 0}) == vec3{1, 0, 0});
    CHECK(fly({0.5, y + 2.0, 0.5}, {0, -0.75, 0}) == vec3{0, -0.5, 0});
  }
}

TEST_CASE_FIXTURE(yard, "a fence that is sunk into the floor is a step") {
  put({4, 3, 4}, "stone");
  put({5, 3, 4}, "oak_fence");
  CHECK(walk({4.5, 4, 4.5}, {1, -0.08, 0}) == vec3{1, 0.5, 0});
}

TEST_CASE_FIXTURE(yard, "at an outer corner the faster axis moves first") {
  put({1, 0, 1}, "stone");
  CHECK(walk({0.5, 0, 0.5}, {1, 0, 0.5}) == vec3{1, 0, 0.25});
  CHECK(walk({0.5, 0, 0.5}, {0.5, 0, 1}) == vec3{0.25, 0, 1});
}

TEST_CASE_FIXTURE(yard, "an inner corner stops both axes") {
  put({1, 0, 0}, "stone");
  put({0, 0, 1}, "stone");
  CHECK(walk({0.5, 0, 0.5}, {1, -0.08, 1}) == vec3{0.25, 0, 0.25});
}

TEST_CASE_FIXTURE(yard, "a fast fall passes through nothing, and is at most 24 blocks long") {
  put({0, 15, 0}, "white_carpet");
  CHECK(fly({0.5, 35, 0.5}, {0, -1e9, 0}) == vec3{0, -19.9375, 0});
  CHECK(fly({0.5, 100, 0.5}, {0, -1e9, 0}) == vec3{0, -24, 0});
}

TEST_CASE_FIXTURE(yard, "nothing holds a box below the world") {
  CHECK(fly({0.5, -20, 0.5}, {1, -3, 0}) == vec3{1, -3, 0});
}

TEST_CASE_FIXTURE(yard, "a column that is not loaded is a wall at every height") {
  CHECK(walk({15.5, 0, 0.5}, {1, -0.08, 0}) == vec3{0.25, 0, 0});
  CHECK(fly({0.5, 500, -15.5}, {0, 5, -1}) == vec3{0, 5, -0.25});
  CHECK(is_obstructed(blocks(), walker_at({16, 30, 0})));
}

TEST_CASE_FIXTURE(yard, "a walk within one section ends like the same walk across two") {
  constexpr int within = 4;
  constexpr int across = 32;
  constexpr std::array odd_blocks{"air", "stone", "oak_slab", "oak_fence", "white_carpet"};
  keyed_random random{1, 0, {}, "terrain"};
  area<column_pos>{{-8, -8}, {-2, -2}}.for_each([&](column_pos spot) {
    for (const int y : {-1, 0, 1}) {
      const char* usual = y < 0 ? "stone" : "air";
      const char* name = random.below(7) == 0 ? odd_blocks.at(random.below(5)) : usual;
      for (const int ground : {within, across})
        put({spot.x, ground + y, spot.z}, name);
    }
  });

  const auto eighths = [&](int low, int high) {
    return low + random.below(8 * (high - low)) / 8.0;
  };
  int unhindered = 0;
  for (int attempt = 0; attempt < 3000; ++attempt) {
    CAPTURE(attempt);
    const double x = eighths(-8, -1);
    const double z = eighths(-8, -1);
    const vec3 wanted{eighths(-2, 2), -0.125 * random.below(2), eighths(-2, 2)};
    const auto moved = walk({x, within, z}, wanted);
    REQUIRE(moved == walk({x, across, z}, wanted));
    unhindered += static_cast<int>(moved == vec3{wanted.x, 0, wanted.z});
  }
  CHECK(unhindered > 500);
  CHECK(unhindered < 2500);
}

TEST_CASE_FIXTURE(yard, "a box can leave a block that it is inside") {
  put({0, 0, 0}, "stone");
  CHECK(walk({0.5, 0, 0.5}, {1, 0, 0}) == vec3{1, 0, 0});
}

TEST_CASE_FIXTURE(yard, "a box is obstructed by shapes that it overlaps, not by those it touches") {
  put({0, 0, 0}, "oak_slab");
  put({2, 0, 0}, "short_grass");
  CHECK(is_obstructed(blocks(), walker_at({0.5, 0.49, 0.5})));
  CHECK_FALSE(is_obstructed(blocks(), walker_at({0.5, 0.5, 0.5})));
  CHECK_FALSE(is_obstructed(blocks(), walker_at({-0.25, 0, 0.5})));
  CHECK_FALSE(is_obstructed(blocks(), walker_at({2.5, 0, 0.5})));
}

} // namespace
} // namespace apiary
