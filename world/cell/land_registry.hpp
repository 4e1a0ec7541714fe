#pragma once

#include "world/block/agenda.hpp"
#include "world/cell/awaited_land.hpp"
#include "world/cell/cell_directory.hpp"
#include "world/cell/cold_storage.hpp"
#include "world/cell/rules.hpp"
#include "world/cell/tickets.hpp"

#include <set>

namespace apiary {

/// Knows which columns of a dimension are loaded and where its players are, and sends each column
/// and entity that passes through the dimension to its one owner: a cell, or cold storage.
///
/// If the source is slow, a new column that only players' tickets hold is awaited until it is
/// hurried, or something is sent to it.
class land_registry {
public:
  land_registry(const rules& laws, cell_directory& cells, worker_pool& pool,
                const dimension_record& past, bool is_new);

  /// A player's ticket follows its row from the next `commit`, which must bring that row.
  void add_player(uuid id, address connection);
  /// Does nothing if that is no player here.
  void remove_player(uuid id);
  void move_player(const located& where);
  std::optional<column_pos> column_of_player(uuid id) const;
  std::vector<column_pos> columns_of_players() const;
  /// How far a player's ticket loads.
  int reach_of_players() const { return ticket_of_player({}).loaded_radius; }

  cold_storage& storage() { return storage_; }
  const agenda& block_agenda() const { return agenda_; }

  awaited_land& awaited() { return awaited_; }
  const awaited_land& awaited() const { return awaited_; }
  /// If the column is awaited at the next commit, it lands, whether it has been made or not.
  void hurry(column_pos column) { hurried_.push_back(column); }
  /// While that is so, a commit leaves nothing awaited.
  void hurry_all(bool hurries) { hurries_all_ = hurries; }
  /// Adds copies of those that are awaited. They do not land, as reading must change nothing.
  void lend_awaited(std::span<const column_pos> wanted, parcel& lent) const;

  void anchor(column_pos column);
  std::vector<column_pos> anchored() const { return {anchored_.begin(), anchored_.end()}; }
  void force(const ticking_change& change);
  std::vector<column_pos> forced() const { return {forced_.begin(), forced_.end()}; }

  /// Keeps the columns around a player's click loaded, even if the player goes before it has run.
  void hold(column_pos column) { add_urgent(holds_.emplace_back(ticket{column, -1})); }
  void release_holds();

  /// Whether commands and block work may use the column.
  bool in_use(column_pos column) const {
    return tickets_.held(column) && !awaited_.contains(column);
  }
  /// The columns that cells still have, although they are not in use. Sorted.
  std::vector<column_pos> lapsed() const;

  bool is_loaded_or_awaited(column_pos column) const { return tickets_.loaded(column); }

  /// The columns that cold storage must know of before these changes can be committed.
  std::vector<column_pos> prepare(const parcel& changes);
  /// Loads what the tickets now demand, and passes on the parcel's contents.
  void commit(parcel changes);

  /// Tells the cells what to evict and who watches them, ahead of a snapshot. A commit comes first.
  void prepare_snapshot();

  /// Tells a cell that starts afresh who watches it.
  void restore_viewers(cell_pos cell);

private:
  struct player_record {
    address connection;
    std::optional<column_pos> column;
    /// The centre that the cells have been told.
    std::optional<column_pos> watched;
  };

  cell_record& cell_of(column_pos column) { return cells_.at(laws_.grid().cell_of(column)); }
  bool is_loaded(column_pos column) const {
    return tickets_.loaded(column) && !awaited_.contains(column);
  }
  /// Of one column and its margin.
  void add_urgent(const ticket& claim);
  void hurry_around(column_pos centre);
  ticket ticket_of_player(column_pos column) const;
  area<cell_pos> cells_in_view(column_pos centre) const;
  /// From cold storage, or else newly generated.
  std::vector<column_ptr> obtain(std::span<const column_pos> wanted);
  /// Of the columns that are demanded or awaited, those that cannot wait.
  std::vector<column_pos> take_due(const parcel& changes);
  void load(std::span<const column_pos> due);
  void route(packed_row row);
  void watch(player_record& watcher, std::optional<column_pos> centre);

  const rules& laws_;
  cell_directory& cells_;
  worker_pool& pool_;
  tickets tickets_;
  cold_storage storage_;
  agenda agenda_;
  tickets::changes demanded_;
  awaited_land awaited_;
  std::vector<column_pos> hurried_;
  bool hurries_all_ = false;
  std::set<column_pos> forced_;
  std::set<column_pos> anchored_;
  std::vector<ticket> holds_;
  /// Its order must decide nothing.
  absl::flat_hash_map<uuid, player_record> players_;
  /// Those who have changed their column since the last snapshot.
  std::set<uuid> moved_;
  /// These are odd, and the clock gives even ones to players.
  std::uint32_t last_network_id_ = 1;
};

} // namespace apiary
