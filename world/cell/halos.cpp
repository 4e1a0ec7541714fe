#include "world/cell/halos.hpp"

#include "world/cell/sleep.hpp"

#include <algorithm>
#include <cstring>

namespace apiary {
namespace {

bool same_bodies(const body_list_ptr& one, const body_list_ptr& other) {
  if (!one || !other)
    return one == other;
  return one->bodies.size() == other->bodies.size()
         && std::memcmp(static_cast<const void*>(one->bodies.data()), other->bodies.data(),
                        std::span{one->bodies}.size_bytes())
                == 0;
}

void capture_layer(tile& own, layer kind, bool may_have_moved) {
  const auto index = static_cast<std::size_t>(kind);
  const auto& held = own.snapshot.bodies_of(kind);
  std::uint64_t revision = 0;
  bool stirred = held && held->any_stirred;
  for (const auto& rows : own.entities->tables()) {
    if (layer_of(*rows) == kind) {
      revision += rows->revision();
      stirred = stirred || rows->awake() > 0;
    }
  }
  if (std::exchange(own.captured_revisions[index], revision) == revision
      && !(stirred && may_have_moved))
    return;
  // A player who stands still is awake, but no news.
  if (auto list = capture_bodies(*own.entities, kind); !same_bodies(list, held)) {
    own.snapshot.set_bodies(kind, std::move(list));
    own.changed_layers.set(index);
  }
}

} // namespace

void capture_tiles(tile_map& tiles, worker_pool& pool, bool may_have_ticked) {
  parallel_for(pool, tiles.inhabited().size(), [&](std::size_t index) {
    for (const auto kind : all_layers)
      capture_layer(*tiles.inhabited()[index], kind, may_have_ticked || kind == layer::players);
  });
  for (auto* own : tiles.inhabited())
    if (own->changed_layers.any())
      tiles.note_change(*own);
}

halo halo_for(const tile_map& tiles, area<tile_pos> theirs, bool is_new) {
  halo letter;
  for (const auto* own : is_new ? tiles.own() : tiles.changed()) {
    const auto pos = own->pos;
    if (!theirs.grown(1).contains(pos))
      continue;
    for (int slot = 0; slot < columns_per_tile; ++slot)
      if (const auto& blocks = own->snapshot.columns[slot];
          is_new ? blocks != nullptr : own->changed_columns[slot])
        letter.columns.push_back({column_of(pos, slot), blocks});
    for (const auto kind : all_layers)
      if (const auto& list = own->snapshot.bodies_of(kind);
          is_new ? list != nullptr : own->changed_layers[static_cast<int>(kind)])
        letter.bodies.push_back({pos, kind, list});
  }
  return letter;
}

bool apply_halo(territory& land, const halo& letter) {
  auto& tiles = land.tiles();
  for (const auto& [pos, blocks] : letter.columns) {
    auto& copy = tiles.find_or_add(tile_of(pos));
    land.install(copy, pos, blocks);
    tiles.remove_if_empty(copy);
  }
  bool movers = false;
  for (const auto& [pos, kind, list] : letter.bodies) {
    auto& copy = tiles.find_or_add(pos);
    copy.snapshot.set_bodies(kind, list);
    tiles.remove_if_empty(copy);
    movers = movers || (list && list->any_stirred && kind != layer::objects);
  }
  return movers;
}

} // namespace apiary
