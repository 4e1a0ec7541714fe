#pragma once

#include "protocol/result.hpp"

#include <schemas/game_tables.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace apiary {

/// A block with a value for each of its properties, numbered as on the wire. The functions here
/// do not check that a state is below `block_state_count`.
using block_state = std::uint16_t;

using tables::block_property;
using tables::shape_box;

inline constexpr block_state air = 0;
inline constexpr std::size_t block_count = tables::blocks.size();
inline constexpr std::size_t block_state_count = tables::block_states.size();

/// The block's default state. "minecraft:" is optional.
std::optional<block_state> find_block(std::string_view name);

/// The id in the block registry, which all states of a block share and which tags list.
inline int block_id(block_state state) {
  return tables::block_states[state].block;
}

namespace detail {
inline const tables::block& block_row(block_state state) {
  return tables::blocks[block_id(state)];
}
} // namespace detail

/// Without namespace.
inline std::string_view block_name(block_state state) {
  return detail::block_row(state).name;
}

inline block_state default_state(block_state state) {
  return detail::block_row(state).default_state;
}

/// The block's properties, each with the values that it can take.
inline std::span<const block_property> properties(block_state state) {
  return detail::block_row(state).properties;
}

/// The value of a property, if the block has it.
std::optional<std::string_view> property(block_state state, std::string_view name);

/// The same state but for one property. Fails if the block has no such property or value.
result<block_state> with_property(block_state state, std::string_view name, std::string_view value);

/// As commands write it: "minecraft:oak_log[axis=y]".
std::string to_string(block_state state);

/// Cave air and void air too.
inline bool is_air(block_state state) {
  return tables::block_states[state].is_air;
}

/// Water, lava and whatever stands in water: what a section's fluid count counts.
inline bool holds_fluid(block_state state) {
  return tables::block_states[state].holds_fluid;
}

/// Whether a block that is placed here takes this one's place.
inline bool is_replaceable(block_state state) {
  return tables::block_states[state].is_replaceable;
}

/// Negative for a block that cannot be broken.
inline float hardness(block_state state) {
  return detail::block_row(state).hardness;
}

/// 0.6 for most blocks, and more for slippery ones.
inline float friction(block_state state) {
  return detail::block_row(state).friction;
}

/// 1 for most blocks, and less for those that slow a walker down.
inline float speed_factor(block_state state) {
  return detail::block_row(state).speed_factor;
}

/// A box may reach beyond its block, as a fence's does.
inline std::span<const shape_box> collision_shape(block_state state) {
  const auto& row = tables::block_states[state];
  return {tables::shape_boxes.data() + row.first_box, row.box_count};
}

/// Whether the collision shape is exactly the unit cube.
inline bool is_full_cube(block_state state) {
  return tables::block_states[state].is_full_cube;
}

/// The network id of the block entity that belongs to this block, if one does.
inline std::optional<int> block_entity_type(block_state state) {
  const int type = detail::block_row(state).block_entity_type;
  return type < 0 ? std::nullopt : std::optional{type};
}

} // namespace apiary
