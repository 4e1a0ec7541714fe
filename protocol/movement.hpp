#pragma once

#include "protocol/geometry.hpp"

#include <cstdint>
#include <optional>

namespace apiary::protocol {

/// A direction in 256ths of a turn.
struct angle {
  std::uint8_t steps = 0;

  friend bool operator==(angle, angle) = default;
};

angle to_angle(float degrees);

/// A move in 4096ths of a block.
struct position_delta {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::int16_t z = 0;

  friend bool operator==(position_delta, position_delta) = default;
};

/// The move that takes a client from one position to the other, or nothing if it is too long
/// (8 blocks). Both ends are rounded first, so errors do not add up over many moves.
std::optional<position_delta> delta_between(vec3 from, vec3 to);

} // namespace apiary::protocol
