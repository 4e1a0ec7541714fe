#pragma once

#include "world/base/grid.hpp"

#include <algorithm>

namespace apiary {

constexpr double length_squared(vec3 v) {
  return v.x * v.x + v.y * v.y + v.z * v.z;
}

constexpr double horizontal_length_squared(vec3 v) {
  return v.x * v.x + v.z * v.z;
}

/// An axis-aligned box.
struct box {
  vec3 min;
  vec3 max;

  /// The box of an entity whose feet are at `feet`.
  static box standing_at(vec3 feet, float width, float height) {
    const double half = width / 2;
    return {{feet.x - half, feet.y, feet.z - half},
            {feet.x + half, feet.y + height, feet.z + half}};
  }

  static box of(block_pos block) { return {corner_of(block), corner_of(block) + vec3{1, 1, 1}}; }

  box moved(vec3 by) const { return {min + by, max + by}; }
  box grown(vec3 by) const { return {min - by, max + by}; }
  box grown(double by) const { return grown({by, by, by}); }

  /// All the space that the box passes through on a move.
  box swept(vec3 by) const {
    return {min + vec3{std::min(by.x, 0.0), std::min(by.y, 0.0), std::min(by.z, 0.0)},
            max + vec3{std::max(by.x, 0.0), std::max(by.y, 0.0), std::max(by.z, 0.0)}};
  }

  /// Boxes that only touch do not overlap.
  bool overlaps(const box& other) const {
    const auto far = max - other.min;
    const auto near = other.max - min;
    // One comparison, as six would be six branches that cannot be predicted.
    return std::min(std::min(std::min(far.x, near.x), std::min(far.y, near.y)),
                    std::min(far.z, near.z))
           > 0;
  }

  vec3 nearest_point(vec3 to) const {
    return {std::clamp(to.x, min.x, max.x), std::clamp(to.y, min.y, max.y),
            std::clamp(to.z, min.z, max.z)};
  }

  area<column_pos> columns() const { return {column_of(min), column_of(max)}; }
};

} // namespace apiary
