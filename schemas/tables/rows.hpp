#pragma once

// The rows of the tables that <schemas/game_tables.hpp> declares. All are constant-initialised.

#include <cstdint>
#include <span>
#include <string_view>

namespace apiary::tables {

struct block_property {
  std::string_view name;
  std::span<const std::string_view> values;
};

struct block {
  std::string_view name;
  std::uint16_t first_state;
  std::uint16_t last_state;
  std::uint16_t default_state;
  /// States count through the properties' values, and the last property changes fastest.
  std::span<const block_property> properties;
  float hardness;
  float friction;
  float speed_factor;
  /// -1 for none.
  std::int16_t block_entity_type;
};

struct block_state {
  std::uint16_t block;
  /// The collision shape, as a run of `shape_boxes`.
  std::uint16_t first_box;
  std::uint8_t box_count;
  bool is_air : 1;
  bool is_full_cube : 1;
  bool is_replaceable : 1;
  bool holds_fluid : 1;
};

/// Relative to the block's lowest corner. Every coordinate in the game is exact as a float.
struct shape_box {
  float min_x, min_y, min_z, max_x, max_y, max_z;
};

struct item {
  std::string_view name;
  std::uint8_t stack_size;
  /// The block of the same name, or -1.
  std::int16_t block;
};

struct entity_type {
  std::string_view name;
  float width;
  float height;
  /// minecraft-data's grouping, such as "hostile", "animal" or "projectile".
  std::string_view category;
};

struct registry_entry {
  /// With its namespace.
  std::string_view name;
  /// Network NBT: a type byte, no root name, then the payload.
  std::span<const std::uint8_t> nbt;
};

struct registry {
  /// With its namespace.
  std::string_view name;
  /// An entry's index is its network id.
  std::span<const registry_entry> entries;
};

/// A key at `offset` in `translation_text`, with its text right behind it. Pointers here would
/// have the loader patch, and so keep in memory, a table that is rarely read.
struct translation {
  std::uint32_t offset;
  std::uint16_t key_size;
  std::uint16_t text_size;
};

} // namespace apiary::tables
