#include "world/entity/surroundings.hpp"

#include <algorithm>

namespace apiary {

void tile_snapshot::set_bodies(layer kind, body_list_ptr list) {
  const auto index = static_cast<std::size_t>(kind);
  outdated_grids_.set(index);
  bodies_[index] = std::move(list);
}

void tile_snapshot::build_grids(tile_pos pos) {
  for (std::size_t kind = 0; kind < grids_.size(); ++kind)
    if (outdated_grids_[kind] && bodies_[kind])
      grids_[kind].rebuild(pos, *bodies_[kind]);
  outdated_grids_.reset();
}

surroundings::surroundings(tile_pos centre, const std::array<const tile_snapshot*, 9>& tiles)
    : blocks_{centre}, origin_{corner_of({centre.x - 1, 0, centre.z - 1}) * blocks_per_tile_side} {
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    if (tiles[index] == nullptr)
      continue;
    const auto& near = *tiles[index];
    const tile_pos pos{centre.x - 1 + static_cast<int>(index % 3),
                       centre.z - 1 + static_cast<int>(index / 3)};
    for (int slot = 0; slot < columns_per_tile; ++slot)
      blocks_.add(column_of(pos, slot), near.columns[slot].get());
    for (const auto kind : all_layers) {
      if (const auto& list = near.bodies_of(kind)) {
        auto& [grids, reach] = layers_[static_cast<std::size_t>(kind)];
        grids[index] = &near.grid_of(kind);
        reach = std::max(reach, list->max_width / 2 + 1e-3);
      }
    }
  }
}

} // namespace apiary
