#pragma once

// What a dimension and its cells send one another.

#include "world/block/shard.hpp"
#include "world/cell/input.hpp"
#include "world/cell/save_messages.hpp"
#include "world/entity/bodies.hpp"
#include "world/entity/requests.hpp"

namespace apiary {

enum class step : std::uint8_t {
  /// Apply players' packets, then hand over.
  inputs,
  /// Return copies of what is `wanted`.
  lend,
  /// Run the `errands`, but not in the columns that are about to be `evicted`.
  errands,
  /// Run the schedules from `First` to `Update`, and mail effects.
  tick,
  /// Apply the effects that were mailed.
  effects,
  /// Send entities that have left to their new owners.
  hand_over,
  /// Run `PostUpdate` and `Last`, let entities fall asleep, then hand over.
  publish,
  /// Return what is `evicted`, freeze the state for the next tick, and mail halos and views.
  snapshot,
  /// Return everything, to be rebuilt on another node.
  surrender,
  /// Return copies of all entities, to be saved.
  stock,
  /// Run the `shards` on copies, and return their outcomes.
  blocks,
};

struct viewer {
  address connection;
  /// If not, it sees nothing of this cell any more.
  bool watching = false;
  column_pos centre;
};

/// From a dimension to a cell: take one step, once the letters of earlier rounds are in.
struct barrier {
  step action = step::snapshot;
  game_tick tick = 0;
  std::uint32_t letters = 0;
  parcel delivery;
  bool neighbours_changed = false;
  std::vector<address> neighbours;
  /// These have no halo yet.
  std::vector<cell_pos> new_neighbours;
  std::vector<input> inputs;
  selection wanted;
  bool wants_digest = false;
  std::vector<column_pos> evicted;
  std::vector<viewer> viewers;
  /// The cell ends after this step.
  bool last = false;
  /// Only a cell's first barrier has it.
  dimension_spec founding;
  /// The global state that has changed since its last barrier, as far as the rules watch it.
  std::vector<global_ptr> states;
  shared_bytes errands;
  std::vector<shard> shards;
  /// Clients are not told of this snapshot, but of the one at the frame's end.
  bool defers_views = false;
};

/// What a cell has to say that bears on the block phase.
struct block_report {
  std::vector<random_pick> picks;
  /// Whether it has anything that random ticks could pick.
  bool grows = false;
  /// Where those who have proposed work stand, once they are handed over.
  std::vector<located> proposers;
  std::vector<shard_outcome> outcomes;
};

/// A cell's answer to a barrier.
struct report {
  /// An address for each letter sent.
  std::vector<address> mailed;
  /// Those of the cells among them whose halo has got new columns.
  std::vector<cell_pos> mailed_columns;
  game_tick next_due = never;
  /// What was lent, evicted or surrendered, or entities that no neighbour can take.
  parcel returned;
  /// Players who have left the game.
  std::vector<packed_row> departed;
  /// Where the players are who may have moved.
  std::vector<located> players;
  std::vector<spoken_line> lines;
  std::vector<block_work> work;
  digest state = 0;
  std::uint32_t entities = 0;
  std::uint32_t awake_entities = 0;
  std::uint32_t visits = 0;
  std::vector<traveller> travellers;
  std::vector<petition> petitions;
  bool changed_by_errands = false;
  std::vector<residents> stocked;
  block_report blocks;
  /// It has also taken the step that usually comes next: `snapshot` after `inputs`, with its views
  /// deferred, or `publish` after `tick`. It needs that again only if something reaches it.
  bool ran_ahead = false;
};

/// Letters between cells.
struct hand_over {
  parcel contents;
};

struct effects {
  std::vector<effect> list;
};

struct halo_column {
  column_pos pos;
  /// Null once it is unloaded.
  column_ptr blocks;
};

struct halo_bodies {
  tile_pos tile;
  layer kind = layer::mobs;
  body_list_ptr list;
};

/// What has changed in the tiles that border on the receiver.
struct halo {
  std::vector<halo_column> columns;
  std::vector<halo_bodies> bodies;
};

} // namespace apiary
