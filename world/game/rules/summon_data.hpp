#pragma once

// Reading the data that `summon` is given.

#include "world/syntax/nbt_operations.hpp"

#include <optional>

namespace apiary::game {

/// Of whichever numeric type. Empty if `value` is null or no number.
inline std::optional<double> number_in(const nbt::value* value) {
  return value != nullptr ? syntax::number_of(*value) : std::nullopt;
}

inline bool flag_in(const nbt::value& data, std::string_view name) {
  return number_in(data.find(name)).value_or(0) != 0;
}

} // namespace apiary::game
