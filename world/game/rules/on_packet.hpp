#pragma once

#include "protocol/serverbound.hpp"
#include "world/cell/client_packet.hpp"
#include "world/cell/rules.hpp"

#include <tuple>
#include <variant>

namespace apiary::game {

namespace sb = protocol::serverbound;

namespace detail {

inline const sb::play_packet& decoded(const client_packet& heard) {
  // The socket's thread has dropped every client whose packets do not decode.
  if (!heard.decoded.has_value())
    heard.decoded = sb::decode_play(heard.id_and_body).value_or(sb::ignored{});
  return *std::any_cast<sb::play_packet>(&heard.decoded);
}

using packet_setting = std::tuple<const rules&, const deed_rules&, const client_packet&>;

template <class Packet, class... More>
void offer_packet(void (*handler)(const subject&, const Packet&, More...), const subject& self,
                  const sb::play_packet& packet, [[maybe_unused]] const packet_setting& setting) {
  if (const auto* wanted = std::get_if<Packet>(&packet))
    handler(self, *wanted, std::get<More>(setting)...);
}

} // namespace detail

/// Each handler takes a `const subject&`, one type of packet and, if it likes, the `rules`, the
/// `deed_rules` or the `client_packet`. It is called for every such packet with the player who sent
/// it.
template <class... Handlers>
void on_packets(rules& laws, Handlers*... handlers) {
  laws.entity_events.on<client_packet>([=, &laws](const subject& self, const client_packet& heard) {
    const auto& packet = detail::decoded(heard);
    (detail::offer_packet(handlers, self, packet, {laws, laws.deeds, heard}), ...);
  });
}

/// The event of a player being about to take a step that its client has sent, for
/// `rules::entity_events`. An observer refuses it by teleporting the player.
struct stepping {
  static constexpr std::string_view name = "apiary:stepping";

  vec3 to;
  bool hasty = false;
};

} // namespace apiary::game
