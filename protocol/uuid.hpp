#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace apiary {

struct uuid {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  friend auto operator<=>(const uuid&, const uuid&) = default;

  template <class State>
  friend State AbslHashValue(State state, const uuid& id) {
    return State::combine(std::move(state), id.high, id.low);
  }
};

/// The usual form, with hyphens.
std::string to_string(const uuid& id);

/// Reads five groups of hex digits. As in Java, a group may leave out its leading zeros.
std::optional<uuid> parse_uuid(std::string_view text);

/// The UUID that vanilla gives this name when nobody is authenticated.
uuid offline_uuid(std::string_view player_name);

} // namespace apiary
