#pragma once

#include "protocol/serverbound.hpp"
#include "world/cell/rules.hpp"

namespace apiary::game {

namespace sb = protocol::serverbound;

/// Each handler takes a `const subject&` and one type of packet, and is called for every such
/// packet with the player who sent it.
template <class... Packets>
void on_packets(rules& laws, void (*... handlers)(const subject&, const Packets&)) {
  laws.entity_events.on<client_packet>([=](const subject& self, const client_packet& heard) {
    // The socket's thread has dropped every client whose packets do not decode.
    const auto packet = sb::decode_play(heard.id_and_body).value_or(sb::ignored{});
    ((std::holds_alternative<Packets>(packet) ? handlers(self, std::get<Packets>(packet)) : void()),
     ...);
  });
}

} // namespace apiary::game
