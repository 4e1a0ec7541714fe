#pragma once

#include "world/ecs/table.hpp"
#include "world/entity/components.hpp"

#include <memory>
#include <vector>

namespace apiary {

/// Bodies are kept apart by kind, so that a search for one kind never wades through another, and
/// a walking mob does not make anyone copy the items that lie around it.
enum class layer : std::uint8_t { mobs, players, objects };
inline constexpr std::array all_layers{layer::mobs, layer::players, layer::objects};

layer layer_of(const ecs::table& rows);

/// All that one entity can see of another: its public row, as the last tick ended.
struct body {
  static constexpr bool has_no_padding = true;

  uuid id;
  vec3 position;
  hitbox size;
  std::uint32_t type = 0;
  /// Non-zero if it may have moved since the snapshot before.
  std::uint32_t stirred = 0;

  box bounds() const { return size.at(position); }
};
static_assert(sizeof(body) == 56);

/// The position table of one layer of one tile. It never changes, so halos share it.
struct body_list {
  std::vector<body> bodies;
  float max_width = 0;
  bool any_stirred = false;
};

/// Null stands for an empty list.
using body_list_ptr = std::shared_ptr<const body_list>;

/// Lists the bodies of a tile's entities. Those that do not tick, and spectators, have none.
body_list_ptr capture_bodies(const ecs::group& entities, layer kind);

/// A body list sorted into square buckets, to find those near a point.
class body_grid {
public:
  /// What most searches need of a body, in half a cache line.
  struct entry {
    vec3 position;
    hitbox size;
  };

  /// Keeps the grid's memory for the next list.
  void rebuild(tile_pos tile, body_list_ptr list);

  const body_list_ptr& list() const { return list_; }
  const body& body_of(const entry& found) const {
    return list_->bodies[order_[static_cast<std::size_t>(&found - entries_.data())]];
  }

  /// Calls `visit` with runs of entries, which hold at least those whose feet are in the blocks
  /// from (min_x, min_z) to (max_x, max_z), counted from the tile's corner. The order is undefined.
  template <class Visit>
  void for_each_run(int min_x, int min_z, int max_x, int max_z, Visit&& visit) const {
    if (entries_.empty())
      return;
    constexpr int last = blocks_per_tile_side - 1;
    const int side = blocks_per_tile_side >> shift_;
    const int first_x = std::max(min_x, 0) >> shift_;
    const int end_x = (std::min(max_x, last) >> shift_) + 1;
    for (int z = std::max(min_z, 0) >> shift_; z <= std::min(max_z, last) >> shift_; ++z)
      visit(std::span{entries_.data() + starts_[z * side + first_x],
                      entries_.data() + starts_[z * side + end_x]});
  }

private:
  body_list_ptr list_;
  /// A bucket is `1 << shift_` blocks wide: about one body to a bucket, and one block at least.
  int shift_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<entry> entries_;
  std::vector<std::uint32_t> order_;
};

} // namespace apiary
