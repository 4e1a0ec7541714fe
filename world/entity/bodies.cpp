#include "world/entity/bodies.hpp"

#include "protocol/assert.hpp"
#include "world/entity/player.hpp"

#include <absl/container/fixed_array.h>

#include <bit>
#include <numeric>

namespace apiary {
namespace {

void capture_table(const ecs::table& rows, body_list& list) {
  const auto* positions = rows.values<const position>();
  const auto* sizes = rows.values<const hitbox>();
  const auto* identities = rows.values<const identity>();
  const auto* lifetimes = rows.values<const lifetime>();
  const auto* players = rows.has<player>() ? rows.values<const player>() : nullptr;
  const auto* items = rows.has<dropped_item>() ? rows.values<const dropped_item>() : nullptr;
  const auto* marked = rows.has<marks>() ? rows.values<const marks>() : nullptr;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!lifetimes[row].running || (players != nullptr && !players[row].may_touch()))
      continue;
    const bool stirred = row < rows.awake();
    // Filled in place: copying a body that was just put together from bytes stalls the CPU.
    auto& added = list.bodies.emplace_back();
    added.id = rows.ids()[row];
    added.position = positions[row].value;
    added.size = sizes[row];
    added.type = static_cast<std::uint8_t>(identities[row].type);
    added.stirred = static_cast<std::uint8_t>(stirred);
    if (items != nullptr) {
      added.detail = static_cast<std::uint16_t>(items[row].stack.item);
      added.free_from = static_cast<std::uint32_t>(lifetimes[row].mark + items[row].pickup_age);
    } else if (marked != nullptr) {
      added.detail = marked[row].bits;
    } else if (players != nullptr) {
      added.detail = static_cast<std::uint16_t>(players[row].may_fly());
    }
    list.max_width = std::max(list.max_width, sizes[row].width);
    list.any_stirred = list.any_stirred || stirred;
  }
}

} // namespace

layer layer_of(const ecs::table& rows) {
  if (rows.has<mob>())
    return layer::mobs;
  return rows.has<player>() ? layer::players : layer::objects;
}

body_list_ptr capture_bodies(const ecs::group& entities, layer kind) {
  body_list list;
  std::size_t count = 0;
  for (const auto& rows : entities.tables())
    count += layer_of(*rows) == kind ? rows->size() : 0;
  list.bodies.reserve(count);
  for (const auto& rows : entities.tables())
    if (layer_of(*rows) == kind)
      capture_table(*rows, list);
  return list.bodies.empty() ? nullptr : std::make_shared<body_list>(std::move(list));
}

void body_grid::rebuild(tile_pos tile, const body_list& list) {
  const auto& bodies = list.bodies;
  bodies_ = bodies.data();
  const block_pos origin{tile.x * blocks_per_tile_side, 0, tile.z * blocks_per_tile_side};
  corner_ = corner_of(origin);
  const int side_bits = std::min(5, static_cast<int>(std::bit_width(bodies.size()) + 1) / 2);
  shift_ = 5 - side_bits;

  // A counting sort. Counted two places on, a bucket's cursor ends up as the next one's start.
  absl::FixedArray<std::uint16_t, 2048> buckets(bodies.size());
  starts_.assign((std::size_t{1} << (2 * side_bits)) + 2, 0);
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const int x = floor_to_int(bodies[index].position.x) - origin.x;
    const int z = floor_to_int(bodies[index].position.z) - origin.z;
    ensure((x | z) >> 5 == 0, "a body is listed in a tile that it is not in");
    buckets[index] = static_cast<std::uint16_t>(((z >> shift_) << side_bits) + (x >> shift_));
    ++starts_[buckets[index] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  order_.assign(bodies.size(), 0);
  for (std::uint32_t index = 0; index < bodies.size(); ++index)
    order_[starts_[buckets[index] + 1]++] = index;

  const auto stride = bodies.size();
  // Left to `resize`, a body more would double the memory.
  measures_.reserve(5 * stride + outlines::overrun);
  measures_.resize(5 * stride + outlines::overrun);
  for (std::uint32_t place = 0; place < stride; ++place) {
    const auto& one = bodies[order_[place]];
    auto* measure = measures_.data() + place;
    measure[0] = x_of(one.position);
    measure[stride] = static_cast<float>(one.position.y);
    measure[2 * stride] = z_of(one.position);
    measure[3 * stride] = one.size.width / 2;
    measure[4 * stride] = one.size.height;
  }
}

} // namespace apiary
