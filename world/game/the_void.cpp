#include "world/entity/player.hpp"
#include "world/game/vanilla.hpp"

namespace apiary::game {
namespace {

constexpr int depth_of_void = 64;

void build_the_void(rules& laws) {
  order_entity_sets(laws);
  const auto fall_out = [&laws](const ticking_subject& self, const position& feet) {
    if (feet.value.y >= laws.extent.min_y - depth_of_void)
      return rest::indefinitely();
    // Players have no health to lose, so they start again from the spawn.
    if (const auto* state = self.find<const player>(); state == nullptr)
      self.despawn();
    else if (state->mode != game_mode::spectator)
      teleport(self, laws.spawn);
    return rest::none();
  };
  laws.fixed_update.add("fall_out_of_the_world", fall_out)
      .in_set(sets::clean_up)
      .also_uses<position>()
      .also_uses<motion>()
      .also_uses<player>()
      .also_uses<client>();
}

} // namespace

dimension_plugin the_void() {
  return {"apiary:the_void", build_the_void};
}

} // namespace apiary::game
