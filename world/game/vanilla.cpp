#include "world/game/vanilla.hpp"

namespace apiary::game {

game_definition vanilla() {
  command_set commands;
  add_chat_commands(commands);
  add_entity_commands(commands);
  add_world_commands(commands);
  add_tick_commands(commands);
  add_server_commands(commands);
  return {{flat_world(), mob_physics(), walkers(), dropped_items(), the_void(), player_control(),
           inventories(), building()},
          std::move(commands)};
}

void order_entity_sets(rules& laws) {
  laws.fixed_update.chain(
      {sets::think, sets::push, sets::move_mobs, sets::move_objects, sets::react, sets::clean_up});
}

} // namespace apiary::game
