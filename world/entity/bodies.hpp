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
  std::uint8_t type = 0;
  /// Non-zero if it may have moved since the snapshot before.
  std::uint8_t stirred = 0;
  /// Which item a dropped one is, a mob's `marks`, or whether a player cannot be hurt.
  std::uint16_t detail = 0;
  /// The low bits of the tick from which a dropped item can be picked up.
  std::uint32_t free_from = 0;

  bool is_free(game_tick now) const {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(now) - free_from) >= 0;
  }
  box bounds() const { return size.at(position); }
};
static_assert(sizeof(body) == 56 && tables::entity_types.size() <= 256);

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
  /// The boxes in single precision, an array for each measure, so that several can be tested at
  /// once. `x` and `z` count from the tile's corner. Each array may be read `overrun` past its end.
  struct outlines {
    static constexpr std::size_t overrun = 8;

    const float* x;
    const float* y;
    const float* z;
    const float* half_width;
    const float* height;
  };

  /// Consecutive places in the outlines.
  struct run {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  /// Keeps the grid's memory for the next list. The grid is of use for as long as the list lasts.
  void rebuild(tile_pos tile, const body_list& list);

  const body& body_at(std::uint32_t place) const { return bodies_[order_[place]]; }

  outlines shapes() const {
    const auto* first = measures_.data();
    const auto stride = order_.size();
    return {first, first + stride, first + 2 * stride, first + 3 * stride, first + 4 * stride};
  }

  /// A point's `x` or `z` as the outlines have it.
  float x_of(vec3 point) const { return static_cast<float>(point.x - corner_.x); }
  float z_of(vec3 point) const { return static_cast<float>(point.z - corner_.z); }

  /// Calls `visit` with runs that hold at least the bodies whose feet are in the blocks from
  /// (min_x, min_z) to (max_x, max_z), counted from the tile's corner. The grid must not be empty.
  template <class Visit>
  void for_each_run(int min_x, int min_z, int max_x, int max_z, Visit&& visit) const {
    constexpr int last = blocks_per_tile_side - 1;
    const int side = blocks_per_tile_side >> shift_;
    const int first_x = std::max(min_x, 0) >> shift_;
    const int end_x = (std::min(max_x, last) >> shift_) + 1;
    for (int z = std::max(min_z, 0) >> shift_; z <= std::min(max_z, last) >> shift_; ++z)
      visit(run{starts_[z * side + first_x], starts_[z * side + end_x]});
  }

private:
  const body* bodies_ = nullptr;
  vec3 corner_;
  /// A bucket is `1 << shift_` blocks wide: about one body to a bucket, and one block at least.
  int shift_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> order_;
  std::vector<float> measures_;
};

} // namespace apiary
