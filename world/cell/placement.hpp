#pragma once

// Which node runs which cell. No choice made here can change the state of the world.

#include "world/cell/messages.hpp"

#include <map>

namespace apiary {

struct cell_load {
  node_number node = 0;
  /// The work of a tick, in visits to entities. At least 1.
  std::uint64_t cost = 1;
};

using cell_loads = std::map<cell_pos, cell_load>;

/// Finds a node for each new cell, so that all `nodes` have about as many, and where that leaves a
/// choice, the one that has most of its neighbours.
std::vector<cell_move> place_new_cells(cell_loads cells, std::span<const cell_pos> new_cells,
                                       std::span<const node_number> nodes);

/// The next few moves that empty the nodes which are not among `nodes`, and even out the cost of
/// those that are. None once a move would gain too little to be worth it.
std::vector<cell_move> rebalance(cell_loads cells, std::span<const node_number> nodes);

} // namespace apiary
