#pragma once

#include <schemas/game_tables.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace apiary {

/// Numbered as on the wire. The functions here do not check that it is below `entity_type_count`.
using entity_type = std::uint16_t;

inline constexpr std::size_t entity_type_count = tables::entity_types.size();

/// A bounding box, in blocks.
struct entity_dimensions {
  float width = 0;
  float height = 0;
};

/// "minecraft:" is optional.
std::optional<entity_type> find_entity_type(std::string_view name);

/// Without namespace.
inline std::string_view entity_type_name(entity_type type) {
  return tables::entity_types[type].name;
}

/// That of an adult, standing.
inline entity_dimensions entity_size(entity_type type) {
  const auto& row = tables::entity_types[type];
  return {row.width, row.height};
}

} // namespace apiary
