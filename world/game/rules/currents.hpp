#pragma once

#include "world/base/box.hpp"
#include "world/column/block_window.hpp"

// What water and lava do to the entities in them. All that is read for it lies within what wakes a
// sleeper.

namespace apiary::game {

/// False for nearly all boxes on dry land, without a look at any block.
inline bool may_be_immersed(const block_window& blocks, const box& bounds) {
  return blocks.any_section_in(block_of(bounds.min), block_of(bounds.max),
                               [](const section& part) { return part.fluid_count() > 0; });
}

/// Whether the point is below the surface of water.
bool is_under_water(const block_window& blocks, vec3 point);

struct immersion {
  /// From the feet up to the surface, or to the top of the highest block that the box reaches.
  double depth = 0;
  bool in_water = false;
  bool in_lava = false;
  /// What the current adds to the velocity in a tick. Zero in still fluid.
  vec3 push;

  /// The upward speed that carries an entity no higher than to where it floats at the depth
  /// `draught`. Vanilla lets it bob there for good; this lets it come to rest.
  double capped_rise(double speed, double draught) const;
};

immersion immersion_of(const block_window& blocks, const box& bounds);

} // namespace apiary::game
