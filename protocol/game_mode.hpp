#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace apiary {

/// Numbered as on the wire.
enum class game_mode : std::uint8_t { survival, creative, adventure, spectator };

inline constexpr std::array<std::string_view, 4> game_mode_names{"survival", "creative",
                                                                 "adventure", "spectator"};

constexpr std::string_view name_of(game_mode mode) {
  return game_mode_names.at(static_cast<std::size_t>(mode));
}

} // namespace apiary
