#include "protocol/movement.hpp"

#include <cmath>
#include <limits>

namespace apiary::protocol {
namespace {

/// Rounds halves up, as a client does with the position that it adds a delta to.
double in_steps(double coordinate) {
  return std::floor(coordinate * 4096 + 0.5);
}

bool fits(double steps) {
  using limits = std::numeric_limits<std::int16_t>;
  return steps >= limits::min() && steps <= limits::max();
}

} // namespace

angle to_angle(float degrees) {
  if (!std::isfinite(degrees))
    return {};
  // A client's yaw grows without bound as it turns, so whole turns go before the conversion.
  const float steps = std::floor(std::fmod(degrees, 360.0F) * 256 / 360);
  return {static_cast<std::uint8_t>(static_cast<int>(steps))};
}

std::optional<position_delta> delta_between(vec3 from, vec3 to) {
  const double x = in_steps(to.x) - in_steps(from.x);
  const double y = in_steps(to.y) - in_steps(from.y);
  const double z = in_steps(to.z) - in_steps(from.z);
  if (!fits(x) || !fits(y) || !fits(z))
    return std::nullopt;
  return position_delta{static_cast<std::int16_t>(x), static_cast<std::int16_t>(y),
                        static_cast<std::int16_t>(z)};
}

} // namespace apiary::protocol
