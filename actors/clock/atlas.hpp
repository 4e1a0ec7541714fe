#pragma once

#include "world/cell/messages.hpp"

#include <map>

namespace apiary {

/// What the clock knows of the dimensions: who is in which, who is on the way between two, and
/// which of them a frame can leave out.
class atlas {
public:
  using requests = std::vector<std::pair<address, payload>>;

  /// Routes the players' inputs, and the travellers. `nodes` is empty unless they
  /// have changed.
  requests open(game_tick tick, std::vector<input> inputs, const std::vector<node_state>& nodes,
                const globals& shared);

  void add_travellers(std::vector<traveller>& leaving) { move_append(in_transit_, leaving); }
  bool has_travellers() const { return !in_transit_.empty(); }

  /// Takes note of what commands have done to dimensions and players.
  void hear(const lines_done& orders);

  requests close(game_tick tick, bool advances, std::span<const cell_move> moves,
                 const globals& shared);
  void hear(dimension_number from, frame_closed& answer);

  const std::string& key_of_home(uuid player) const { return records_.at(home_of(player)).key; }
  census count() const;

private:
  struct record {
    std::string key;
    game_tick next_due = never;
    bool rebalancing = false;
    /// It has been asked something in this frame.
    bool busy = false;
    census counts;
    globals::revision states_seen = 0;
  };

  /// Where the player is, or was when it left. The overworld, if that is gone or there is none.
  dimension_number home_of(uuid player) const;
  dimension_number number_of(std::string_view key) const;

  std::map<dimension_number, record> records_;
  std::map<uuid, dimension_number> homes_;
  std::vector<traveller> in_transit_;
  /// These are even, and dimensions give odd ones to everything else.
  std::int32_t last_network_id_ = 0;
};

} // namespace apiary
