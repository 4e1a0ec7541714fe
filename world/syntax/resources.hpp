#pragma once

// Arguments that name an entry of the game's tables. Their values are structs because the tables'
// ids are plain integers, which could not be told apart in a variant.

#include "world/data/blocks.hpp"
#include "world/data/entity_types.hpp"
#include "world/syntax/scanner.hpp"

namespace apiary::syntax {

/// The value of a `block_state` argument.
struct block_input {
  /// Properties that were left out have their default values.
  block_state state = air;
};

/// The value of an `entity_type` argument.
struct entity_type_input {
  entity_type type = 0;
};

/// Reads `oak_log` or `minecraft:oak_log[axis=x]`.
parsed<block_input> read_block(scanner& in);

parsed<entity_type_input> read_entity_type(scanner& in);

} // namespace apiary::syntax
