#pragma once

#include "world/column/block_window.hpp"
#include "world/entity/bodies.hpp"

namespace apiary {

/// One tile as the last tick ended. A cell's own tiles and those of its halo look the same.
struct tile_snapshot {
  std::array<column_ptr, columns_per_tile> columns;
  std::array<body_list_ptr, all_layers.size()> bodies;
  /// Built from `bodies` at the start of the pass.
  std::array<body_grid, all_layers.size()> grids;

  const body_list_ptr& bodies_of(layer kind) const { return bodies[static_cast<int>(kind)]; }
  bool grids_are_current() const;
  void build_grids(tile_pos pos);
};

/// The snapshots of a tile and of the eight around it: all that its entities can read.
class surroundings {
public:
  /// `tiles` runs along x, then z, from the north-west. A tile that is not loaded is null.
  surroundings(tile_pos centre, const std::array<const tile_snapshot*, 9>& tiles);

  const block_window& blocks() const { return blocks_; }

  /// Calls `visit(grid, run)` for runs of entries that hold at least the bodies which overlap
  /// `bounds`, in no defined order.
  template <class Visit>
  void for_each_run(layer kind, const box& bounds, Visit&& visit) const {
    const auto& near = layers_[static_cast<int>(kind)];
    if (near.reach == 0)
      return;
    constexpr int side = blocks_per_tile_side;
    const int min_x = std::max(floor_to_int(bounds.min.x - near.reach) - origin_x_, 0);
    const int min_z = std::max(floor_to_int(bounds.min.z - near.reach) - origin_z_, 0);
    const int max_x = std::min(floor_to_int(bounds.max.x + near.reach) - origin_x_, 3 * side - 1);
    const int max_z = std::min(floor_to_int(bounds.max.z + near.reach) - origin_z_, 3 * side - 1);
    for (int z = min_z >> 5; z <= max_z >> 5; ++z)
      for (int x = min_x >> 5; x <= max_x >> 5; ++x)
        if (const auto* grid = near.grids[z * 3 + x])
          grid->for_each_run(min_x - x * side, min_z - z * side, max_x - x * side, max_z - z * side,
                             [&](std::span<const body_grid::entry> run) { visit(*grid, run); });
  }

  /// Calls `visit` with each body that overlaps `bounds`, in no defined order.
  template <class Visit>
  void for_each_body(layer kind, const box& bounds, Visit&& visit) const {
    for_each_run(kind, bounds, [&](const body_grid& grid, std::span<const body_grid::entry> run) {
      for (const auto& entry : run)
        if (entry.size.at(entry.position).overlaps(bounds))
          visit(grid.body_of(entry));
    });
  }

private:
  struct layer_grids {
    std::array<const body_grid*, 9> grids{};
    /// How far the widest body reaches from its feet. Zero if there is none.
    double reach = 0;
  };

  block_window blocks_;
  int origin_x_;
  int origin_z_;
  std::array<layer_grids, all_layers.size()> layers_;
};

} // namespace apiary
