#pragma once

#include "actors/clock/frame_clock.hpp"
#include "world/command/command_runner.hpp"
#include "world/command/game_definition.hpp"

namespace apiary {

/// Starts the actors that only the host has: the clock, the owners and the commands. Dimensions
/// follow with the first frame. `game` must outlive them.
result<> add_host_actors(post_office& office, const game_definition& game,
                         const clock_options& options, clock_listener& listener,
                         command_services services);

} // namespace apiary
