#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace apiary {

struct dimension_type {
  int id = 0;
  /// With its namespace.
  std::string_view name;
  std::int32_t min_y = 0;
  std::int32_t height = 0;
  bool has_skylight = false;
  bool has_ceiling = false;
  /// How many blocks of the overworld one block spans.
  double coordinate_scale = 1;
  /// The id of the clock that `time` means here. The nether has none.
  std::optional<int> default_clock;
};

/// By network id.
std::span<const dimension_type> dimension_types();

/// Null if there is none. "minecraft:" is optional.
const dimension_type* find_dimension_type(std::string_view name);

} // namespace apiary
