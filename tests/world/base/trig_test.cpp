#include "world/base/trig.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

namespace apiary {
namespace {

TEST_CASE("sine and cosine are within a step of libm's, for turns both ways") {
  double worst = 0;
  for (int sample = -20'000; sample <= 20'000; ++sample) {
    const float radians = static_cast<float>(sample) * 0.001F;
    worst = std::max({worst, std::abs(table_sin(radians) - std::sin(double{radians})),
                      std::abs(table_cos(radians) - std::cos(double{radians}))});
  }
  CHECK(worst < 2 * std::numbers::pi / 65536 + 1e-7);
  CHECK(table_sin(0) == 0);
  CHECK(table_cos(0) == 1);
}

TEST_CASE("angles are within a thousandth of a degree of libm's") {
  double worst = 0;
  for (int y = -60; y <= 60; ++y)
    for (int x = -60; x <= 60; ++x)
      worst = std::max(worst,
                       std::abs(angle_degrees(y, x) - std::atan2(y, x) * 180 / std::numbers::pi));
  CHECK(worst < 0.001);
}

TEST_CASE("a yaw of 0 faces south, and one of 90 west") {
  CHECK(yaw_towards(0, 1) == 0);
  CHECK(yaw_towards(-1, 0) == 90);
  CHECK(yaw_towards(1, 0) == -90);
  CHECK(std::abs(yaw_towards(0, -1)) == 180);
}

TEST_CASE("degrees wrap to the half turn on either side") {
  CHECK(wrap_degrees(179.5F) == 179.5F);
  CHECK(wrap_degrees(180) == -180);
  CHECK(wrap_degrees(-180) == -180);
  CHECK(wrap_degrees(-181) == 179);
  CHECK(wrap_degrees(3610) == 10);
}

} // namespace
} // namespace apiary
