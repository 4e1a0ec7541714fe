#pragma once

#include "world/cell/messages.hpp"
#include "world/cell/rules.hpp"
#include "world/cell/tile_map.hpp"
#include "world/entity/entity_index.hpp"

#include <absl/container/flat_hash_set.h>

namespace apiary {

/// While it lasts, an entity is as it would be outside a cell, where nothing ages.
class stopped_clock {
public:
  stopped_clock(ecs::row_ref row, game_tick now) : clock_{row.get<lifetime>()}, kept_{clock_} {
    clock_.set_running(false, now);
  }
  stopped_clock(const stopped_clock&) = delete;
  stopped_clock& operator=(const stopped_clock&) = delete;
  ~stopped_clock() { clock_ = kept_; }

private:
  lifetime& clock_;
  lifetime kept_;
};

/// The columns and entities that a cell owns, and how they come and go.
class territory {
public:
  territory(const rules& laws, cell_pos cell);

  const rules& laws() const { return laws_; }
  ecs::store& entities() { return entities_; }
  tile_map& tiles() { return tiles_; }
  const moment& now() const { return now_; }
  void set_tick(game_tick tick) { now_.tick = tick; }

  std::size_t awake() const { return entities_.awake(); }
  /// The next tick in which an entity has something to do.
  game_tick next_due() const;

  void accept(const parcel& delivery);

  /// Puts a version of a column into a tile of the cell or of its halo.
  void install(tile& home, column_pos pos, column_ptr blocks);

  /// The columns of the cell and its halo that have changed or had a happening since `note_shown`.
  const absl::flat_hash_set<column_pos>& unshown() const { return unshown_; }
  void note_shown();

  /// Copies of what is wanted.
  parcel lend(const selection& wanted);
  /// Several threads may call these two at once, for entities in different columns.
  std::vector<packed_row> lend_rows_in(column_pos column) const;
  std::optional<packed_row> lend_row(uuid id) const;

  /// Gives up columns, with the entities that stand in them.
  parcel evict(std::span<const column_pos> columns);
  parcel evict_all();
  packed_row take(ecs::entity leaving);
  /// Gives up the entities that are `bound_for` somewhere.
  std::vector<traveller> take_travellers();

  struct departures {
    std::vector<packed_row> rows;
    /// Where each awake player stands, whether it has left or not.
    std::vector<located> players;
  };

  /// Whether `regroup` and `take_travellers` would find nobody to move.
  bool is_settled() const;
  /// Moves each awake entity to the tile that it stands in, and gives up those that stand outside
  /// the loaded columns, or that are new. At a tick's end, those at rest fall asleep.
  departures regroup(worker_pool& pool, bool tick_ends);

private:
  struct strays {
    std::vector<ecs::entity> entities;
    std::vector<located> players;
  };

  strays find_strays(tile& home, bool tick_ends);
  std::vector<ecs::entity> standing_in(const tile& home, column_pos column) const;
  ecs::entity unpack(tile& home, const packed_row& row);
  void settle_in(tile& home, ecs::entity arrival);
  packed_row pack(ecs::row_ref row) const;

  const rules& laws_;
  moment now_;
  ecs::store entities_;
  entity_index index_;
  tile_map tiles_;
  absl::flat_hash_set<column_pos> unshown_;
};

} // namespace apiary
