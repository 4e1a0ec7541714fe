#pragma once

#include "protocol/packet_batch.hpp"
#include "world/cell/messages.hpp"

#include <absl/container/flat_hash_map.h>

namespace apiary {

/// Knows which entities one client has, and picks from the tiles' news the packets that it needs.
///
/// It takes all the news of a round together. So an entity that leaves one tile and turns up in
/// another, in whichever cell or on whichever node, just moves.
class entity_tracker {
public:
  /// `self` is the client's own entity, which it is never told about.
  explicit entity_tracker(std::int32_t self) : self_{self} {}

  /// `watched` is given if the tiles in view have changed.
  void apply(protocol::packet_batch& out, std::span<const tile_news> round,
             std::optional<area<tile_pos>> watched);

  void forget_all(protocol::packet_batch& out);

  /// Nil for an entity that the client does not have.
  uuid uuid_of(std::int32_t id) const;

private:
  struct known_entity {
    tile_pos tile;
    uuid id;
  };

  bool knows(std::int32_t id) const { return known_.contains(id); }
  /// Returns whether the news also has spawns or riders.
  bool add_updates(protocol::packet_batch& out, const tile_news& news) const;
  std::vector<std::int32_t> find_missing(std::span<const tile_news> round,
                                         std::span<const tile_news* const> with_newcomers,
                                         std::optional<area<tile_pos>> watched) const;

  std::int32_t self_;
  absl::flat_hash_map<std::int32_t, known_entity> known_;
};

} // namespace apiary
