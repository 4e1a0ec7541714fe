#pragma once

#include "world/command/command_set.hpp"

namespace apiary {

/// What a server plays. Every node of a cluster has the same.
struct game_definition {
  std::vector<dimension_plugin> plugins;
  /// They include those of the state in common_state.hpp, and of the scoreboard.
  std::vector<owner_definition> owners;
  command_set commands;
};

} // namespace apiary
