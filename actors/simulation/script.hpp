#pragma once

#include "actors/simulation/simulated_cluster.hpp"

namespace apiary::simulation {

struct scripted_input {
  input_kind kind = input_kind::console;
  /// The console's line, or the player's name.
  std::string words;
  bytes packet;
};

/// The inputs of each frame.
using script = std::vector<std::vector<scripted_input>>;

/// A player who joins does so at `door`.
void feed(simulated_cluster& cluster, const scripted_input& one, node_number door = 0);

/// Plays a script on both clusters and compares them after every tick. Returns the first tick,
/// entity and component that differ, if any do.
std::optional<std::string> first_difference(simulated_cluster& one, simulated_cluster& other,
                                            const script& frames);

} // namespace apiary::simulation
