#include "world/data/dimension_types.hpp"

#include "world/data/registries.hpp"
#include "world/data/registry_rows.hpp"

namespace apiary {

std::span<const dimension_type> dimension_types() {
  static const auto types = convert_registry("dimension_type", [](const registry_row& row) {
    return dimension_type{.id = row.id,
                          .name = row.name,
                          .min_y = static_cast<std::int32_t>(row.number("min_y")),
                          .height = static_cast<std::int32_t>(row.number("height")),
                          .has_skylight = row.number("has_skylight") != 0,
                          .has_ceiling = row.number("has_ceiling") != 0,
                          .coordinate_scale = row.number("coordinate_scale"),
                          .default_clock = find_entry("world_clock", row.string("default_clock"))};
  });
  return types;
}

const dimension_type* find_dimension_type(std::string_view name) {
  return find_by_name(dimension_types(), name);
}

} // namespace apiary
