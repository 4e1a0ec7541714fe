#pragma once

#include "protocol/game_mode.hpp"
#include "protocol/nbt.hpp"
#include "world/syntax/coordinates.hpp"
#include "world/syntax/item_input.hpp"
#include "world/syntax/item_predicate.hpp"
#include "world/syntax/item_slots.hpp"
#include "world/syntax/nbt_path.hpp"
#include "world/syntax/particle.hpp"
#include "world/syntax/resources.hpp"
#include "world/syntax/selector.hpp"
#include "world/syntax/text_template.hpp"

#include <any>
#include <cstdint>

namespace apiary::syntax {

/// The value of a `time` argument.
struct duration {
  std::int32_t ticks = 0;
};

/// The value of an `entity_anchor` argument.
enum class anchor : std::uint8_t { feet, eyes };

/// argument_type.hpp says which type gives which.
using argument_value = std::any;

} // namespace apiary::syntax
