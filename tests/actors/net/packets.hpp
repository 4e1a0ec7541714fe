#pragma once

// A client's side of the conversation.

#include "protocol/frame.hpp"
#include "protocol/reader.hpp"
#include "protocol/text.hpp"
#include "tests/protocol/hex.hpp"
#include "world/data/game_data.hpp"

#include <doctest/doctest.h>
#include <schemas/packet_ids.hpp>

namespace apiary::test {

inline const game_data& built_in_data() {
  static const game_data data = game_data::load(std::nullopt).value();
  return data;
}

inline bytes intention(std::int32_t intent, std::int32_t version = protocol_version) {
  return written([=](protocol::writer& out) {
    out.varint(packet_id::handshake::serverbound::intention);
    out.varint(version);
    out.string("localhost");
    out.u16(25565);
    out.varint(intent);
  });
}

inline bytes hello(std::string_view name) {
  return written([=](protocol::writer& out) {
    out.varint(packet_id::login::serverbound::hello);
    out.string(name);
    out.unique_id({});
  });
}

inline const bytes login_acknowledged = from_hex("03");
inline const bytes no_known_packs = from_hex("07 00");
inline const bytes finish_configuration = from_hex("03");
inline const bytes swing = from_hex("3f 00");

inline bytes frame_of(const bytes& packet, std::int32_t threshold) {
  bytes wire;
  REQUIRE(protocol::encode_frames(written([&](protocol::writer& out) { out.byte_array(packet); }),
                                  threshold, wire));
  return wire;
}

/// The reason in a disconnect packet of configuration or play, which must have this id.
inline std::string reason_in(const bytes& packet, std::int32_t id) {
  protocol::reader in{packet};
  REQUIRE(in.varint() == id);
  const text reason = text_from_nbt(nbt::read(in)).value();
  CHECK(in.finish());
  return to_plain(reason);
}

inline std::string play_reason_in(const bytes& packet) {
  return reason_in(packet, packet_id::play::clientbound::disconnect);
}

} // namespace apiary::test
