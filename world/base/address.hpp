#pragma once

#include "world/base/grid.hpp"

#include <cstdint>
#include <string>

namespace apiary {

/// The host is 0.
using node_number = std::uint16_t;

enum class role : std::uint16_t { clock, commands, dimension, cell, connection, outside };

/// Where an actor gets its mail. Actors pass addresses on, and leave `node` to the post office.
struct address {
  role kind = role::clock;
  node_number node = 0;
  /// A cell's place on the grid, or a connection's number on its node.
  std::int32_t x = 0;
  std::int32_t z = 0;

  static address of_cell(cell_pos cell, node_number node) {
    return {role::cell, node, cell.x, cell.z};
  }

  cell_pos cell() const { return {x, z}; }

  friend auto operator<=>(const address&, const address&) = default;
};

inline constexpr address clock_address{role::clock};
inline constexpr address commands_address{role::commands};
inline constexpr address dimension_address{role::dimension};

/// The sender of what comes from no actor: the console, a socket or the cluster.
constexpr address outside_address(node_number node) {
  return {role::outside, node};
}

/// Such as "clock", "cell(-1,0)@2" or "connection(7)@0".
std::string to_string(const address& actor);

} // namespace apiary
