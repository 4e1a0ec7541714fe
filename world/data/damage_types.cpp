#include "world/data/damage_types.hpp"

#include "world/data/registry_rows.hpp"

namespace apiary {

bool damage_type::has_tag(const game_data& data, std::string_view tag_name) const {
  const tag* members = data.find_tag("damage_type", tag_name);
  return members != nullptr && members->contains(id);
}

std::span<const damage_type> damage_types() {
  static const auto types = convert_registry("damage_type", [](const registry_row& row) {
    return damage_type{row.id, row.name, row.string("message_id")};
  });
  return types;
}

const damage_type* find_damage_type(std::string_view name) {
  return find_by_name(damage_types(), name);
}

} // namespace apiary
