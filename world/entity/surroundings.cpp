#include "world/entity/surroundings.hpp"

#include <algorithm>

namespace apiary {

bool tile_snapshot::grids_are_current() const {
  return std::ranges::equal(bodies, grids, {}, {}, &body_grid::list);
}

void tile_snapshot::build_grids(tile_pos pos) {
  for (std::size_t kind = 0; kind < grids.size(); ++kind)
    if (grids[kind].list() != bodies[kind])
      grids[kind].rebuild(pos, bodies[kind]);
}

surroundings::surroundings(tile_pos centre, const std::array<const tile_snapshot*, 9>& tiles)
    : blocks_{centre}, origin_{corner_of({centre.x - 1, 0, centre.z - 1}) * blocks_per_tile_side} {
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    if (tiles[index] == nullptr)
      continue;
    for (const auto& blocks : tiles[index]->columns)
      if (blocks)
        blocks_.add(*blocks);
    for (std::size_t kind = 0; kind < layers_.size(); ++kind) {
      if (const auto& list = tiles[index]->bodies[kind]) {
        layers_[kind].grids[index] = &tiles[index]->grids[kind];
        layers_[kind].reach = std::max(layers_[kind].reach, list->max_width / 2 + 1e-3);
      }
    }
  }
}

} // namespace apiary
