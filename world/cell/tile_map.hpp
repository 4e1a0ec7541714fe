#pragma once

#include "world/ecs/store.hpp"
#include "world/entity/rows.hpp"
#include "world/entity/surroundings.hpp"

#include <queue>

namespace apiary {

/// Wakes an entity at a tick. It is void unless the entity's `alarm` still names that tick.
struct timer {
  game_tick due = 0;
  ecs::entity sleeper;

  friend auto operator<=>(const timer&, const timer&) = default;
};

/// One that gets random ticks, and has a block that takes them.
struct growing_section {
  const section* blocks = nullptr;
  block_pos corner;
};

/// A tile of a cell, or of its halo. The latter has only a position and a snapshot.
struct tile {
  tile_pos pos;
  std::vector<growing_section> growing;
  /// The blocks that random ticks read, without absent columns. Dropped when one of those changes.
  std::unique_ptr<block_window> window;
  tile_snapshot snapshot;
  /// Until the tile is inhabited, an empty group that it shares with others.
  ecs::group* entities = nullptr;
  std::bitset<columns_per_tile> ticking;
  std::array<growth, columns_per_tile> grows{};
  /// Changes when a sleeper does, without waking for long enough to be seen. No two tiles share
  /// one.
  std::uint32_t stamp = 0;
  /// Since clients were last told.
  std::vector<happening> happenings;
  std::priority_queue<timer, std::vector<timer>, std::greater<>> timers;

  /// The sum of the revisions of each layer's tables when its bodies were last listed.
  std::array<std::uint64_t, all_layers.size()> captured_revisions{};
  /// What the halos have yet to hear of.
  bool has_changed = false;
  std::bitset<columns_per_tile> changed_columns;
  std::bitset<all_layers.size()> changed_layers;

  bool has_column(column_pos column) const {
    return snapshot.columns[slot_in_tile(column)] != nullptr;
  }

  /// Calls `visit` with each row. It must not add, remove, wake or lull any.
  template <class Visit>
  void for_each_row(Visit&& visit) const {
    for (const auto& rows : entities->tables())
      for (ecs::row_ref row{rows.get()}; row.index < rows->size(); ++row.index)
        visit(row);
  }
};

/// The tiles of a cell and of the ring around it. Only those with something in them exist.
class tile_map {
public:
  tile_map(cell_grid grid, cell_pos cell, ecs::store& entities);

  /// The tiles that belong to the cell, whether they exist or not.
  area<tile_pos> own_area() const { return own_area_; }
  std::span<tile* const> own() const { return own_; }
  /// Those of them that have had an entity. Most have not, and no tick needs to look at those.
  std::span<tile* const> inhabited() const { return inhabited_; }
  /// Where to put an entity that comes into an own tile.
  ecs::group& inhabit(tile& home);

  void restamp(tile& own) { own.stamp = ++last_stamp_; }

  /// The own tiles of which the halos have yet to hear.
  std::span<tile* const> changed() const { return changed_; }
  void note_change(tile& own);
  /// Also drops the tiles that have become empty.
  void forget_changes();

  tile* find(tile_pos pos) const;
  /// The own tile in which this column is loaded, if there is one.
  tile* find_loaded(column_pos column) const;
  /// `pos` must be in the cell or its halo.
  tile& find_or_add(tile_pos pos);
  void remove_if_empty(tile& candidate);

  /// The tile and those around it, in the order that `surroundings` wants.
  std::array<tile*, 9> around(tile_pos centre) const;

  /// Numbers the tiles of the cell and its halo, from 0 up to `capacity`.
  std::size_t index_of(tile_pos pos) const;
  std::size_t capacity() const { return tiles_.size(); }

private:
  ecs::store& entities_;
  ecs::group& nobody_;
  area<tile_pos> own_area_;
  area<tile_pos> whole_area_;
  std::vector<std::unique_ptr<tile>> tiles_;
  std::vector<tile*> own_;
  std::vector<tile*> inhabited_;
  std::vector<tile*> changed_;
  std::uint32_t last_stamp_ = 0;
};

} // namespace apiary
