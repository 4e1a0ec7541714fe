#pragma once

#include "world/base/box.hpp"
#include "world/column/block_window.hpp"

namespace apiary {

/// How much of the move `wanted` the blocks allow to a box. A column that is not loaded is a wall.
///
/// A box that stands or lands on the ground climbs what is no higher than `step_height`.
vec3 allowed_move(const block_window& blocks, const box& bounds, const vec3& wanted,
                  float step_height, bool on_ground);

/// Whether `bounds` overlaps the collision shape of some block.
bool is_obstructed(const block_window& blocks, const box& bounds);

/// One box of a block's shape, in the world.
inline box placed_at(const shape_box& shape, block_pos block) {
  return box{{shape.min_x, shape.min_y, shape.min_z}, {shape.max_x, shape.max_y, shape.max_z}}
      .moved(corner_of(block));
}

} // namespace apiary
