#pragma once

#include "world/command/game_definition.hpp"
#include "world/game/rules/plugins.hpp"

namespace apiary::game {

/// All of the game's own rules, owners and commands.
game_definition vanilla();

} // namespace apiary::game
