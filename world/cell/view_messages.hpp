#pragma once

// What connections are sent.

#include "world/cell/frame_messages.hpp"

namespace apiary {

enum class part_kind : std::uint32_t {
  /// Changed blocks, for clients that have the column in the tile's slot `subject`.
  blocks,
  /// Moves of the entities that stayed in the tile, for all who watched it before, except the
  /// player `subject`.
  crowd,
  /// For clients that know the entity `subject`, and also `object` if that is not zero.
  update,
  /// For clients that do not know the entity `subject`, which is now in this tile.
  spawn,
  /// For clients that know the vehicle `subject`, once they know all that is new.
  riders,
};

/// A run of packets, from the end of the part before.
struct news_part {
  part_kind kind = part_kind::crowd;
  std::int32_t subject = 0;
  std::int32_t object = 0;
  std::uint32_t end = 0;
};

/// What has changed in a tile, encoded once for all who watch it.
struct tile_news {
  tile_pos tile;
  /// It lists all that is in the tile, for a client that may know none of it.
  bool complete = false;
  /// New versions.
  std::vector<column_ptr> columns;
  /// The light of the tile's columns by slot, as `column_light` packs it. Empty if none is new.
  std::vector<shared_bytes> light;
  std::vector<std::int32_t> left;
  std::vector<news_part> parts;
  shared_bytes packets;

  /// Calls `visit(part, its_packets)`.
  template <class Visit>
  void for_each_part(Visit&& visit) const {
    std::uint32_t begin = 0;
    for (const auto& part : parts) {
      visit(part, byte_view{*packets}.subspan(begin, part.end - begin));
      begin = part.end;
    }
  }
};

/// A dimension, as a client that enters it is told.
struct level_info {
  std::string key;
  std::int32_t type = 0;
  std::int32_t sea_level = 0;
  /// Clients then put the horizon at the bottom of the world.
  bool flat = false;
};

/// What only the player's own client is told.
struct own_view {
  /// Zero if there is nothing to tell.
  std::int32_t network_id = 0;
  game_mode mode = game_mode::survival;
  column_pos centre;
  /// Packets that go before the tiles' news, and after.
  bytes first;
  bytes last;
  /// Has no key unless the player has just joined, respawned or changed dimension.
  level_info enters;
};

/// From a cell to a connection.
struct view {
  own_view own;
  std::vector<tile_news> tiles;
};

/// From the commands actor or the clock to a connection.
struct notice {
  shared_bytes packets;
  /// Negative unless it has changed.
  std::int8_t permission_level = -1;
  /// Empty, or the encoded `text` with which the client is sent away.
  bytes farewell;
};

/// From the clock to a connection: the frame is over once its letters are in.
struct flush {
  std::uint32_t letters = 0;
  game_tick tick = 0;
  pacing pace;
};

struct kick {
  /// The translation key of the reason, or its words if the game has no key for it.
  std::string key;
};

} // namespace apiary
