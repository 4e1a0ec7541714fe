#pragma once

#include "world/command/game_definition.hpp"

namespace apiary {

/// Does what the command line asks, and returns the exit status. Call it before starting a thread.
int launch(int argc, const char* const* argv, const game_definition& game);

} // namespace apiary
