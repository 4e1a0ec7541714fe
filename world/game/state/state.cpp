#include "world/game/state/state.hpp"

namespace apiary::game {

void add_global_state(game_definition& game) {
  add_game_rules(game);
  add_difficulty(game);
  add_world_borders(game);
  add_clocks(game);
  add_spawns(game);
  add_weather(game);
  add_scoreboard(game);
  add_boss_bars(game);

  add_objective_commands(game.commands);
  add_score_commands(game.commands);
  add_score_arithmetic(game.commands);
  add_team_commands(game.commands);
  add_message_commands(game.commands);
  add_effect_commands(game.commands);
}

} // namespace apiary::game
