#include "world/cell/tile_map.hpp"

#include <algorithm>

namespace apiary {

tile_map::tile_map(cell_grid grid, cell_pos cell, ecs::store& entities)
    : entities_{entities}, nobody_{entities.add_group()}, own_area_{grid.tiles_of(cell)},
      whole_area_{own_area_.grown(1)} {
  tiles_.resize(index_of(whole_area_.max) + 1);
}

tile* tile_map::find(tile_pos pos) const {
  return whole_area_.contains(pos) ? tiles_[index_of(pos)].get() : nullptr;
}

tile* tile_map::find_loaded(column_pos column) const {
  auto* found = find(tile_of(column));
  const bool loaded = found != nullptr && found->entities != nullptr && found->has_column(column);
  return loaded ? found : nullptr;
}

tile& tile_map::find_or_add(tile_pos pos) {
  ensure(whole_area_.contains(pos),
         "a cell is given a tile that is neither its own nor its halo's");
  auto& slot = tiles_[index_of(pos)];
  if (slot)
    return *slot;
  slot = std::make_unique<tile>();
  slot->pos = pos;
  if (own_area_.contains(pos)) {
    slot->entities = &nobody_;
    own_.push_back(slot.get());
  }
  return *slot;
}

ecs::group& tile_map::inhabit(tile& home) {
  if (home.entities == &nobody_) {
    home.entities = &entities_.add_group();
    inhabited_.push_back(&home);
    restamp(home);
  }
  return *home.entities;
}

void tile_map::note_change(tile& own) {
  if (!std::exchange(own.has_changed, true))
    changed_.push_back(&own);
}

void tile_map::forget_changes() {
  for (auto* own : std::exchange(changed_, {})) {
    own->has_changed = false;
    own->changed_columns.reset();
    own->changed_layers.reset();
    remove_if_empty(*own);
  }
}

void tile_map::remove_if_empty(tile& candidate) {
  const auto exists = [](const auto& shared) { return shared != nullptr; };
  const auto has_bodies = [&](layer kind) { return exists(candidate.snapshot.bodies_of(kind)); };
  if (std::ranges::any_of(candidate.snapshot.columns, exists)
      || std::ranges::any_of(all_layers, has_bodies))
    return;
  if (candidate.entities != nullptr) {
    std::erase(own_, &candidate);
    if (std::erase(inhabited_, &candidate) > 0)
      entities_.remove_group(*candidate.entities);
  }
  tiles_[index_of(candidate.pos)].reset();
}

std::array<tile*, 9> tile_map::around(tile_pos centre) const {
  std::array<tile*, 9> found{};
  auto* next = found.begin();
  area<tile_pos>::around(centre, 1).for_each([&](tile_pos pos) { *next++ = find(pos); });
  return found;
}

std::size_t tile_map::index_of(tile_pos pos) const {
  const auto [min, max] = whole_area_;
  return static_cast<std::size_t>((pos.z - min.z) * (max.x - min.x + 1) + (pos.x - min.x));
}

} // namespace apiary
