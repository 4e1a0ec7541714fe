#pragma once

#include "protocol/game_mode.hpp"
#include "protocol/nbt.hpp"
#include "world/syntax/coordinates.hpp"
#include "world/syntax/resources.hpp"
#include "world/syntax/selector.hpp"

#include <cstdint>
#include <string>
#include <variant>

namespace apiary::syntax {

/// The value of a `time` argument.
struct duration {
  std::int32_t ticks = 0;
};

/// The value of an `entity_anchor` argument.
enum class anchor : std::uint8_t { feet, eyes };

/// argument_type.hpp says which type gives which.
using argument_value =
    std::variant<bool, std::int32_t, float, double, std::string, duration, game_mode, anchor,
                 selector, position, block_position, column_position, rotation, block_input,
                 entity_type_input, nbt::compound>;

} // namespace apiary::syntax
