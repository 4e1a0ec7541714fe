#pragma once

#include "world/command/context.hpp"

namespace apiary::game {

/// Makes an entity of the type in the argument `entity`, in the source's dimension.
outcome<entity_ref> summon_at(const command_context& context, vec3 feet, const nbt::value& data);

} // namespace apiary::game
