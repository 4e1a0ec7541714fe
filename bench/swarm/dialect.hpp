#pragma once

#include <schemas/packet_ids.hpp>

#include <cstdint>

namespace apiary::bench {

/// The ids of the packets in play that a bot uses. All else that it uses is alike in both versions.
struct dialect {
  std::int32_t version;
  /// To the server.
  std::int32_t accept_teleportation, chunk_batch_received, client_tick_end, keep_alive_answer,
      move_player_pos_rot, player_loaded;
  /// From it.
  std::int32_t chunk_batch_finished, keep_alive, player_position;
};

inline constexpr dialect current_dialect = [] {
  using namespace packet_id::play;
  return dialect{protocol_version,
                 serverbound::accept_teleportation,
                 serverbound::chunk_batch_received,
                 serverbound::client_tick_end,
                 serverbound::keep_alive,
                 serverbound::move_player_pos_rot,
                 serverbound::player_loaded,
                 clientbound::chunk_batch_finished,
                 clientbound::keep_alive,
                 clientbound::player_position};
}();

/// The newest that flying-squid speaks.
inline constexpr dialect dialect_of_1_21_4{769, 0, 9, 11, 26, 29, 42, 12, 39, 66};

} // namespace apiary::bench
