#pragma once

#include "world/base/grid.hpp"

#include <cstdint>
#include <string>

namespace apiary {

/// The host is 0.
using node_number = std::uint16_t;

/// The overworld is 0.
using dimension_number = std::uint32_t;

enum class role : std::uint16_t {
  clock,
  commands,
  dimension,
  cell,
  connection,
  outside,
  owner,
  store,
  plugin,
  maker,
  door,
  monitor
};

/// Where an actor gets its mail. Actors pass addresses on, and leave `node` to the post office.
struct address {
  role kind = role::clock;
  node_number node = 0;
  /// A cell's place on the grid, an owner's number, or a connection's or a plugin's on its node.
  std::int32_t x = 0;
  std::int32_t z = 0;
  dimension_number dimension = 0;

  static address of_cell(cell_pos cell, node_number node, dimension_number dimension = 0) {
    return {role::cell, node, cell.x, cell.z, dimension};
  }

  static address of_dimension(dimension_number number) {
    return {role::dimension, 0, 0, 0, number};
  }
  static address of_owner(std::size_t number) {
    return {role::owner, 0, static_cast<std::int32_t>(number)};
  }

  static address of_maker(node_number node) { return {role::maker, node}; }
  /// It takes the host's answers to those who knock at that node.
  static address of_porter(node_number node) { return {role::door, node, 1}; }

  cell_pos cell() const { return {x, z}; }

  friend auto operator<=>(const address&, const address&) = default;

  template <class State>
  friend State AbslHashValue(State state, const address& one) {
    return State::combine(std::move(state), one.kind, one.node, one.x, one.z, one.dimension);
  }
};

inline constexpr address clock_address{role::clock};
inline constexpr address commands_address{role::commands};

/// The store is three actors, so that what a frame waits for never queues behind a slow write.
inline constexpr address store_address{role::store};
inline constexpr address scribe_address{role::store, 0, 1};
inline constexpr address syncer_address{role::store, 0, 2};

/// Actor plugins count from 1.
inline constexpr address switchboard_address{role::plugin};
inline constexpr address doorman_address{role::door};
inline constexpr address monitor_address{role::monitor};
/// The connection of a player whose frames are being replayed. No actor has this address.
inline constexpr address nobody_address{role::connection, 0, -1};

/// The sender of what comes from no actor: the console, a socket or the cluster.
constexpr address outside_address(node_number node) {
  return {role::outside, node};
}

/// Such as "clock", "cell(-1,0)@2" or "connection(7)@0". Outside the overworld, "cell#1(-1,0)@2".
std::string to_string(const address& actor);

} // namespace apiary
