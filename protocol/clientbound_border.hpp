#pragma once

#include "protocol/writer.hpp"

#include <cstdint>

namespace apiary::protocol::clientbound {

// Sizes are widths in blocks, and times are in game ticks.

/// The defaults are those of a new world.
struct initialize_border {
  double center_x = 0;
  double center_z = 0;
  double old_size = 59'999'968;
  double new_size = 59'999'968;
  std::int64_t lerp_time = 0;
  std::int32_t max_coordinate = 29'999'984;
  std::int32_t warning_blocks = 5;
  std::int32_t warning_time = 300;
};

struct set_border_center {
  double x = 0;
  double z = 0;
};

struct set_border_size {
  double size = 0;
};

struct set_border_lerp_size {
  double old_size = 0;
  double new_size = 0;
  std::int64_t lerp_time = 0;
};

struct set_border_warning_delay {
  std::int32_t warning_time = 0;
};

struct set_border_warning_distance {
  std::int32_t warning_blocks = 0;
};

void encode(writer& out, const initialize_border& packet);
void encode(writer& out, const set_border_center& packet);
void encode(writer& out, const set_border_size& packet);
void encode(writer& out, const set_border_lerp_size& packet);
void encode(writer& out, const set_border_warning_delay& packet);
void encode(writer& out, const set_border_warning_distance& packet);

} // namespace apiary::protocol::clientbound
