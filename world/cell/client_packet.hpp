#pragma once

#include "protocol/bytes.hpp"
#include "protocol/uuid.hpp"

#include <any>
#include <string_view>

namespace apiary {

/// The event of a packet from a player's client, for `rules::entity_events`.
struct client_packet {
  static constexpr std::string_view name = "apiary:client_packet";
  static constexpr bool is_local = true;

  byte_view id_and_body;
  /// The entity that it names. Network ids are no part of the simulation, so the connection says.
  uuid target;
  /// At the end of a dig, how many ticks of real time have passed since its start.
  std::uint16_t dug_for = 0;
  /// A move that has come sooner than a client can make them.
  bool hasty = false;
  /// The engine knows no packets. The first rule that decodes this one leaves it here for the rest.
  mutable std::any decoded;
};

} // namespace apiary
