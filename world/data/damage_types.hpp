#pragma once

#include "world/data/game_data.hpp"

#include <span>
#include <string>
#include <string_view>

namespace apiary {

struct damage_type {
  int id = 0;
  /// With its namespace.
  std::string_view name;
  /// The key of its death message is "death.attack." and this.
  std::string message_id;

  /// Such as "bypasses_invulnerability". A tag that no pack defines has no members.
  bool has_tag(const game_data& data, std::string_view tag_name) const;
};

/// By network id.
std::span<const damage_type> damage_types();

/// Null if there is none. "minecraft:" is optional.
const damage_type* find_damage_type(std::string_view name);

} // namespace apiary
