#pragma once

#include "protocol/uuid.hpp"
#include "world/ecs/component.hpp"

#include <array>

namespace apiary::ecs {

/// Names a row in one store, for as long as it lives there. Between stores, use its UUID.
struct entity {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend auto operator<=>(const entity&, const entity&) = default;
};

/// Where the tables of one signature keep their components. Most tables are small and out of the
/// cache, so all that they have in common is here, where it is not.
///
/// A table has one block of memory, and an array starts at its offset times the table's capacity.
struct archetype {
  static constexpr std::size_t ids_offset = 0;
  static constexpr std::size_t entities_offset = ids_offset + sizeof(uuid);

  struct field {
    data_id id = 0;
    std::uint32_t offset = 0;
    value_handling values;
  };

  /// There is one for each signature, which lasts as long as the process.
  static const archetype& of(const data_set& signature);

  data_set signature;
  /// By component. That of a foreign one is its place in `foreign`.
  std::array<std::uint32_t, max_data_types> offsets{};
  std::size_t row_size = 0;

  /// Those in the block, and those that are not.
  std::vector<field> fields;
  std::vector<data_id> foreign;

  /// All of them, in the order of their keys, which is the same in every process.
  std::vector<data_id> by_key;
  /// What the encoding of a row starts with.
  bytes encoded_keys;
};

} // namespace apiary::ecs
