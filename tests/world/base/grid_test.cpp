#include "world/base/address.hpp"
#include "world/base/box.hpp"

#include <doctest/doctest.h>

namespace apiary {
namespace {

TEST_CASE("points round down to their block and column") {
  CHECK(block_of({0.9, -0.0, -0.1}) == block_pos{0, 0, -1});
  CHECK(block_of({-1, -1.5, -30'000'000}) == block_pos{-1, -2, -30'000'000});
  CHECK(column_of(vec3{15.99, 0, -0.01}) == column_pos{0, -1});
  CHECK(column_of(vec3{-16, 0, -16.01}) == column_pos{-1, -2});
  CHECK(column_of(block_pos{16, 0, -17}) == column_pos{1, -2});
}

TEST_CASE("a point beyond the world is moved to its edge") {
  CHECK(clamp_to_world({1e300, -1e300, 5}) == vec3{horizontal_limit, -vertical_limit, 5});
}

TEST_CASE("a column is found again from its tile and slot") {
  CHECK(tile_of({-1, -3}) == tile_pos{-1, -2});
  area<column_pos>::around({}, 3).for_each(
      [](column_pos column) { CHECK(column_of(tile_of(column), slot_in_tile(column)) == column); });
}

TEST_CASE("an area includes both corners, and is visited along x first") {
  const area<column_pos> four{{-1, -2}, {0, -1}};
  std::vector<column_pos> visited;
  four.for_each([&](column_pos pos) { visited.push_back(pos); });
  CHECK(visited == std::vector<column_pos>{{-1, -2}, {0, -2}, {-1, -1}, {0, -1}});
  CHECK(four.contains({-1, -2}));
  CHECK(four.contains({0, -1}));
  CHECK_FALSE(four.contains({1, -1}));
  CHECK_FALSE(four.contains({0, -3}));
}

TEST_CASE("two areas share what is within both") {
  const auto shared = [](column_pos centre) {
    int count = 0;
    area<column_pos>::around({-5, -5}, 2)
        .within(area<column_pos>::around(centre, 1))
        .for_each([&](column_pos) { ++count; });
    return count;
  };
  CHECK(shared({-5, -5}) == 9);
  CHECK(shared({-2, -8}) == 1);
  CHECK(shared({-1, -5}) == 0);
}

TEST_CASE("cells of every size divide the columns on both sides of the origin") {
  for (const int side : {4, 8, 16, 32, 64}) {
    CAPTURE(side);
    const cell_grid grid{side};
    CHECK(grid.cell_of(column_pos{0, side - 1}) == cell_pos{0, 0});
    CHECK(grid.cell_of(column_pos{side, -1}) == cell_pos{1, -1});
    CHECK(grid.cell_of(column_pos{-side, -side - 1}) == cell_pos{-1, -2});

    const auto tiles = grid.tiles_of({-2, 1});
    CHECK(column_of(tiles.min, 0) == column_pos{-2 * side, side});
    CHECK(column_of(tiles.max, 3) == column_pos{-side - 1, 2 * side - 1});

    const auto corner = grid.cells_of(area<column_pos>::around({}, 1));
    CHECK(corner.min == cell_pos{-1, -1});
    CHECK(corner.max == cell_pos{0, 0});
  }
}

TEST_CASE("boxes that only touch do not overlap") {
  const auto block = box::of({-1, 0, -1});
  CHECK_FALSE(block.overlaps(box::of({0, 0, -1})));
  CHECK_FALSE(block.overlaps(box::standing_at({-0.5, 1, -0.5}, 0.5F, 2)));
  CHECK(block.overlaps(box::standing_at({-0.5, 0.99, -0.5}, 0.5F, 2)));
}

TEST_CASE("a swept box covers both ends of its move") {
  const auto path = box::of({}).swept({-2, 0, 16});
  CHECK(path.min == vec3{-2, 0, 0});
  CHECK(path.max == vec3{1, 1, 17});
  CHECK(path.columns().min == column_pos{-1, 0});
  CHECK(path.columns().max == column_pos{0, 1});
}

TEST_CASE("an address names its actor and node") {
  CHECK(to_string(clock_address) == "clock");
  CHECK(to_string(address::of_cell({-1, 0}, 2)) == "cell(-1,0)@2");
  CHECK(to_string(address{role::connection, 0, 7}) == "connection(7)@0");
}

} // namespace
} // namespace apiary
