#pragma once

#include "world/column/block_window.hpp"
#include "world/entity/bodies.hpp"

#include <bitset>

namespace apiary {

/// One tile as the last tick ended. A cell's own tiles and those of its halo look the same.
class tile_snapshot {
public:
  const body_list_ptr& bodies_of(layer kind) const { return bodies_[static_cast<int>(kind)]; }
  void set_bodies(layer kind, body_list_ptr list);

  /// Grids are built from the bodies at the start of a pass that reads them.
  bool grids_are_current() const { return outdated_grids_.none(); }
  void build_grids(tile_pos pos);
  const body_grid& grid_of(layer kind) const { return grids_[static_cast<int>(kind)]; }

  std::array<column_ptr, columns_per_tile> columns;

private:
  std::array<body_list_ptr, all_layers.size()> bodies_;
  std::bitset<all_layers.size()> outdated_grids_;
  std::array<body_grid, all_layers.size()> grids_;
};

/// The snapshots of a tile and of the eight around it: all that its entities can read.
class surroundings {
public:
  /// `tiles` runs along x, then z, from the north-west. A tile that is not loaded is null.
  surroundings(tile_pos centre, const std::array<const tile_snapshot*, 9>& tiles);

  const block_window& blocks() const { return blocks_; }

  /// Calls `visit(grid, run)` for runs that hold at least the bodies which overlap `bounds`, in no
  /// defined order.
  template <class Visit>
  void for_each_run(layer kind, const box& bounds, Visit&& visit) const {
    const auto& near = layers_[static_cast<int>(kind)];
    if (near.reach == 0)
      return;
    constexpr int side = blocks_per_tile_side;
    // Truncating does not round down west and north of the origin, where no body is.
    const int min_x = std::max(static_cast<int>(bounds.min.x - (origin_.x + near.reach)), 0);
    const int min_z = std::max(static_cast<int>(bounds.min.z - (origin_.z + near.reach)), 0);
    const int max_x =
        std::min(static_cast<int>(bounds.max.x - (origin_.x - near.reach)), 3 * side - 1);
    const int max_z =
        std::min(static_cast<int>(bounds.max.z - (origin_.z - near.reach)), 3 * side - 1);
    for (int z = min_z >> 5; z <= max_z >> 5; ++z)
      for (int x = min_x >> 5; x <= max_x >> 5; ++x)
        if (const auto* grid = near.grids[z * 3 + x])
          grid->for_each_run(min_x - x * side, min_z - z * side, max_x - x * side, max_z - z * side,
                             [&](body_grid::run found) { visit(*grid, found); });
  }

  /// Calls `visit` with each body that overlaps `bounds`, in no defined order.
  template <class Visit>
  void for_each_body(layer kind, const box& bounds, Visit&& visit) const {
    for_each_run(kind, bounds, [&](const body_grid& grid, body_grid::run found) {
      for (auto place = found.begin; place < found.end; ++place)
        if (const auto& one = grid.body_at(place); one.bounds().overlaps(bounds))
          visit(one);
    });
  }

private:
  struct layer_grids {
    std::array<const body_grid*, 9> grids{};
    /// How far the widest body reaches from its feet. Zero if there is none.
    double reach = 0;
  };

  block_window blocks_;
  vec3 origin_;
  std::array<layer_grids, all_layers.size()> layers_;
};

} // namespace apiary
