#pragma once

// The NBT of entities, command storage, and the commands that change those and inventories.

#include "world/command/game_definition.hpp"

namespace apiary::game {

/// All of them.
void add_data_and_items(game_definition& game);

} // namespace apiary::game
