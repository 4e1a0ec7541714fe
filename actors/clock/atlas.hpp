#pragma once

#include "actors/clock/correspondence.hpp"

#include <map>

namespace apiary {

/// What the clock knows of the dimensions: who is in which, who is on the way between two, and
/// which of them a frame can leave out.
class atlas {
public:
  using requests = correspondence::requests;

  /// Routes the players' inputs, landings, the saved state of those who return, and the travellers.
  /// Who is bound for a dimension that is gone goes to the world's spawn. `nodes` is empty unless
  /// they have changed.
  requests open(game_tick tick, std::vector<input> inputs, std::vector<traveller> returning,
                const std::vector<node_state>& nodes, const globals& shared);
  void add_travellers(std::vector<traveller>& leaving) { move_append(in_transit_, leaving); }
  bool has_travellers() const { return !in_transit_.empty(); }

  /// Takes note of what commands have done to dimensions and players. Returns the keys of the
  /// dimensions that they have removed.
  std::vector<std::string> hear(const lines_done& orders);

  requests close(game_tick tick, const pacing& pace, std::span<const cell_move> moves,
                 const globals& shared);
  void hear(dimension_number from, frame_closed& answer);

  const std::string& key_of_home(uuid player) const {
    return records_.at(home_of(player)).spec.key;
  }
  const dimension_spec& spec_of(dimension_number number) const { return records_.at(number).spec; }
  std::vector<dimension_spec> specs() const;
  std::size_t cold_columns() const;
  void note_checkpoint();
  census count() const;

private:
  struct record {
    dimension_spec spec;
    game_tick next_due = never;
    bool rebalancing = false;
    /// It has been asked something in this frame.
    bool busy = false;
    census counts;
    std::uint32_t cold_columns = 0;
    globals::revision states_seen = 0;
  };

  /// Where the player is. A new one starts in the overworld.
  dimension_number home_of(uuid player) const;
  std::optional<dimension_number> addressee_of(const input& one) const;
  std::optional<dimension_number> number_of(std::string_view key) const;
  dimension_number steer(traveller& one, const globals& shared) const;

  std::map<dimension_number, record> records_;
  absl::flat_hash_map<uuid, dimension_number> homes_;
  std::vector<traveller> in_transit_;
};

} // namespace apiary
