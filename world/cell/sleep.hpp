#pragma once

// Falling asleep and waking. Sleep is only a cache: to wake an entity early never changes a result.

#include "world/cell/tile_map.hpp"

namespace apiary {

/// Gives an entity a turn in the next pass, unless its column does not tick.
void rouse(ecs::store& entities, ecs::entity sleeper);

/// Puts those of a tile's rows to sleep whose systems have nothing to do in the next tick.
void lull(ecs::store& entities, tile& home, ecs::table& rows, game_tick now);

void wake_on_timers(ecs::store& entities, tile& home, game_tick now);

/// Whether a tile has sleeping mobs, and near it mobs or players that may have moved.
bool may_be_touched(const tile& home, const std::array<tile*, 9>& around);

/// Wakes the tile's mobs that a moving mob or player touches.
void wake_on_touch(ecs::store& entities, const tile& home, const surroundings& around);

/// Wakes the entities near the sections in which two versions of a column differ.
void wake_on_edit(ecs::store& entities, const tile_map& tiles, const column& before,
                  const column& after);

} // namespace apiary
