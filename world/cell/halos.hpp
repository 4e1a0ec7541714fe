#pragma once

// Freezing a cell's tiles for the next tick, and sharing the outermost with its neighbours.

#include "world/cell/territory.hpp"

namespace apiary {

/// Lists the bodies anew in each tile and layer where they may have changed.
/// Unless a tick has run since the last call, only players can have moved within a tile.
void capture_tiles(tile_map& tiles, worker_pool& pool, bool may_have_ticked);

/// What the neighbour that owns `theirs` must be told. One that is new has no halo yet.
halo halo_for(const tile_map& tiles, area<tile_pos> theirs, bool is_new);

/// Returns whether something in it may touch a sleeping mob.
bool apply_halo(territory& land, const halo& letter);

} // namespace apiary
