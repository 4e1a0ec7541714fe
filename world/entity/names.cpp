#include "world/entity/names.hpp"

#include "world/entity/player.hpp"

namespace apiary {

text plain_name_of(ecs::row_ref entity) {
  if (const auto* state = entity.find<player>())
    return text::literal(state->username);
  if (const auto* given = entity.find<custom_name>())
    return given->value;
  return text::translate(
      fmt::format("entity.minecraft.{}", entity_type_name(entity.get<identity>().type)));
}

std::string holder_name_of(ecs::row_ref entity) {
  const auto* state = entity.find<player>();
  return state != nullptr ? state->username : to_string(entity.id());
}

} // namespace apiary
