#pragma once

// The game's own rules and commands. Each rule is a plugin, and can be left out or replaced.

#include "world/cell/rules.hpp"
#include "world/command/command_set.hpp"

namespace apiary::game {

/// The sets of `FixedUpdate`, in order.
namespace sets {
inline constexpr auto think = "think";
inline constexpr auto push = "push";
inline constexpr auto move_mobs = "mobs_move";
inline constexpr auto move_objects = "objects_move";
inline constexpr auto react = "react";
inline constexpr auto clean_up = "clean_up";
} // namespace sets

/// Grass on dirt on bedrock, and a spawn area that stays loaded.
dimension_plugin flat_world();
/// Gravity, friction, collisions and pushing for mobs.
dimension_plugin mob_physics();
/// Pigs and zombies, which stroll and look around.
dimension_plugin walkers();
/// Items fall, slide, expire and are picked up.
dimension_plugin dropped_items();
/// What falls out of the world is removed.
dimension_plugin the_void();
/// Players move, pose and talk.
dimension_plugin player_control();
/// Players choose, move and drop what they carry.
dimension_plugin inventories();
/// Players dig and place.
dimension_plugin building();

void add_chat_commands(command_set& commands);
void add_entity_commands(command_set& commands);
void add_world_commands(command_set& commands);
void add_tick_commands(command_set& commands);
void add_server_commands(command_set& commands);

/// All of the above.
game_definition vanilla();

/// Names the sets above. Every plugin that uses one calls it, so that none depends on another.
void order_entity_sets(rules& laws);

} // namespace apiary::game
