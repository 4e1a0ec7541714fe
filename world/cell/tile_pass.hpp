#pragma once

#include "world/base/jobs.hpp"
#include "world/cell/tile_map.hpp"
#include "world/entity/entity_pass.hpp"

#include <atomic>
#include <deque>

namespace apiary {

/// One run of the entity pass over a cell.
///
/// Building a tile's grids is one job. A tile's own job starts when the grids of the nine tiles
/// that it reads are built; it wakes who must wake, and forks further jobs if the tile is crowded.
/// Every job reads only snapshots and writes only its own rows, so no order among them matters.
class tile_pass {
public:
  static constexpr std::size_t rows_per_job = 1024;

  tile_pass(ecs::store& entities, const tile_map& tiles, const entity_pass& systems, moment now,
            const globals& shared);

  /// Returns how many entities were visited.
  std::size_t run(worker_pool& pool, requests& out);

private:
  struct tile_job {
    tile* target = nullptr;
    bool may_be_touched = false;
    std::atomic<int> grids_awaited = 0;
    std::vector<ecs::slice> slices;
    std::vector<requests> outputs;
  };

  /// What the pass has to do with one tile of the map.
  struct duties {
    tile_job* job = nullptr;
    bool builds_grids = false;
  };

  void plan(tile& target);
  void build_grids(tile& source);
  void release(tile_job& job);
  void run_tile(tile_job& job);
  surroundings surroundings_of(const tile& target) const;

  ecs::store& entities_;
  const tile_map& tiles_;
  const entity_pass& systems_;
  moment now_;
  const globals& shared_;
  job_scope* scope_ = nullptr;
  std::deque<tile_job> jobs_;
  std::vector<duties> duties_;
  std::vector<tile*> stale_grids_;
};

} // namespace apiary
