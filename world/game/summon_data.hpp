#pragma once

// Reading the data that `summon` is given.

#include "protocol/nbt.hpp"

#include <optional>

namespace apiary::game {

/// Of whichever numeric type. Empty if `value` is null or no number.
inline std::optional<double> number_in(const nbt::value* value) {
  if (value == nullptr)
    return std::nullopt;
  return std::visit(
      []<class T>(const T& held) -> std::optional<double> {
        if constexpr (std::is_arithmetic_v<T>)
          return static_cast<double>(held);
        else
          return std::nullopt;
      },
      value->data);
}

inline bool flag_in(const nbt::value& data, std::string_view name) {
  return number_in(data.find(name)).value_or(0) != 0;
}

} // namespace apiary::game
