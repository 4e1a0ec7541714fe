#pragma once

#include "world/cell/placement.hpp"

#include <functional>
#include <set>

namespace apiary {

/// What a dimension knows of one of its cells.
struct cell_record {
  /// Empty for a new cell, until the next round gives it one.
  std::optional<node_number> node;
  /// What it will be told with its next barrier. `letters` counts up as senders report them.
  barrier next;
  /// These wait for a snapshot.
  std::vector<column_pos> evicted;
  std::vector<viewer> viewers;

  /// Its state may differ from what halos and views have of it.
  bool stale = true;
  /// It has published with its tick, and has been given nothing since.
  bool has_published = false;
  /// The connections that watch it, and whether it has yet to show them a snapshot, or a halo that
  /// may have changed its light.
  std::set<address> watchers;
  bool owes_views = false;
  game_tick next_due = never;
  /// It has something that random ticks could pick.
  bool grows = false;
  std::uint32_t columns = 0;
  std::uint32_t entities = 0;
  std::uint32_t awake_entities = 0;

  globals::revision states_seen = 0;
  std::uint64_t recent_work = 0;
  std::uint64_t cost = 1;

  bool is_due(game_tick tick) const { return next_due <= tick || next.letters > 0; }
  bool owes_publishing() const { return stale && (!has_published || next.letters > 0); }

  /// To add to what the cell gets from its dimension.
  parcel& delivery() {
    stale = true;
    has_published = false;
    return next.delivery;
  }
};

/// A dimension's cells: where they run, who their neighbours are, and which letters they are owed.
class cell_directory {
public:
  using record_map = std::map<cell_pos, cell_record>;

  /// Each cell is told `dimension` when it starts, and what is new in `shared` with each barrier.
  cell_directory(const dimension_spec& dimension, const globals& shared)
      : dimension_{dimension}, shared_{shared} {}

  record_map& records() { return records_; }
  const record_map& records() const { return records_; }
  cell_record& at(cell_pos pos) { return records_.at(pos); }
  cell_record& find_or_add(cell_pos pos);

  void set_nodes(std::span<const node_state> nodes);
  /// Those that take cells.
  std::span<const node_number> nodes() const { return nodes_; }

  /// Makes the barriers of a round, for the cells that `wanted` picks.
  std::vector<std::pair<address, barrier>>
  call(step action, game_tick tick, const std::function<bool(const cell_record&)>& wanted);
  /// For the snapshots from now on.
  void defer_views(bool defers) { defers_views_ = defers; }

  /// Takes note of a report, once all of its round are in. Returns the connections that were
  /// mailed.
  std::vector<address> hear(cell_pos from, step action, const report& answer);

  /// The cell has surrendered, and starts afresh on another node.
  void relocate(cell_move move);

  /// Turns the work since the last call into each cell's cost.
  void measure_costs(game_tick ticks);
  std::vector<cell_move> plan_moves() const;

  census count() const;

private:
  cell_loads loads() const;
  void place_new();
  void mark_those_that_end();
  void tell_neighbours(cell_pos changed, bool needs_halo);
  std::vector<address> neighbours_of(cell_pos centre) const;

  const dimension_spec& dimension_;
  const globals& shared_;
  record_map records_;
  std::vector<cell_pos> unplaced_;
  std::vector<node_number> nodes_{0};
  std::uint64_t visits_ = 0;
  bool defers_views_ = false;
};

} // namespace apiary
