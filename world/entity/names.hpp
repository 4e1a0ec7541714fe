#pragma once

#include "protocol/text.hpp"
#include "world/ecs/store.hpp"

namespace apiary {

struct custom_name {
  static constexpr std::string_view name = "apiary:custom_name";
  text value;
  bool always_shown = false;
};

/// A player's name, another entity's custom name, or else that of its type.
text plain_name_of(ecs::row_ref entity);

/// What stands for the entity in scores and teams.
std::string holder_name_of(ecs::row_ref entity);

} // namespace apiary
