#pragma once

// The part of physics that mobs and items share.

#include "world/column/block_window.hpp"
#include "world/entity/components.hpp"

namespace apiary::game {

/// The block whose friction and speed apply to an entity. Air where nothing is loaded.
block_state block_underfoot(const block_window& blocks, vec3 feet);

/// Moves an entity by its velocity as far as blocks allow, and stops it where they do not.
void move_with_collisions(const block_window& blocks, vec3& feet, motion& moving, hitbox size,
                          float step_height);

} // namespace apiary::game
