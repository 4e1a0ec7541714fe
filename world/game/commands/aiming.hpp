#pragma once

#include "world/base/trig.hpp"
#include "world/command/context.hpp"

namespace apiary::game {

/// A mob's eyes are taken to be where most have them.
inline double eye_height_of(entity_ref entity) {
  const auto* state = entity.find<player>();
  return state != nullptr ? state->eye_height() : entity.get<hitbox>().height * 0.85;
}

inline vec3 anchor_of(entity_ref entity, syntax::anchor part) {
  return entity.get<position>().value
         + vec3{0, part == syntax::anchor::eyes ? eye_height_of(entity) : 0, 0};
}

inline syntax::angles angles_towards(vec3 from, vec3 to) {
  const auto way = to - from;
  return {yaw_towards(way.x, way.z),
          -angle_degrees(way.y, std::sqrt(horizontal_length_squared(way)))};
}

inline facing facing_along(syntax::angles way) {
  return {wrap_degrees(way.yaw), std::clamp(way.pitch, -90.0F, 90.0F), wrap_degrees(way.yaw)};
}

} // namespace apiary::game
