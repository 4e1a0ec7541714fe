#pragma once

#include "world/cell/messages.hpp"

#include <absl/container/flat_hash_map.h>

namespace apiary {

/// Queues inputs between frames, and lets through only a consistent story: each player joins once
/// before it acts, and leaves once afterwards.
class front_desk {
public:
  explicit front_desk(int max_players, int joins_per_frame = std::numeric_limits<int>::max())
      : max_players_{static_cast<std::size_t>(max_players)}, joins_per_frame_{joins_per_frame} {}

  /// Returns a connection to kick, if this input displaces one or is refused.
  std::optional<std::pair<address, kick>> accept(input heard);

  /// The players on a node that has gone leave.
  void drop_node(node_number node);

  bool empty() const { return queue_.empty(); }
  std::size_t queued_joins() const {
    return static_cast<std::size_t>(std::ranges::count(queue_, input_kind::join, &input::kind));
  }

  /// Ranks the inputs since the last call in the order of their arrival. In a rush, the later joins
  /// wait for another frame, and with them what their clients have sent.
  std::vector<input> seal();

  /// The players who are in, or wait to be.
  const absl::flat_hash_map<uuid, address>& seats() const { return seats_; }

private:
  void leave(uuid player);

  std::size_t max_players_;
  int joins_per_frame_;
  absl::flat_hash_map<uuid, address> seats_;
  std::vector<input> queue_;
  /// These are even, and dimensions give odd ones to everything else.
  std::int32_t last_network_id_ = 0;
};

} // namespace apiary
