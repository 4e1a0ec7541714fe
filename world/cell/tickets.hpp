#pragma once

#include "world/entity/rows.hpp"

#include <absl/container/flat_hash_map.h>

namespace apiary {

/// A claim on the columns around some centre.
struct ticket {
  /// An entity ticks only with the 5x5 columns around it loaded.
  static constexpr int margin = 2;

  column_pos centre;
  /// Negative if none of them ticks.
  int ticking_radius = 0;
  /// At least `ticking_radius + margin`.
  int loaded_radius = margin;
  /// Of the columns that tick.
  growth grows = growth::none;

  static ticket of_player(column_pos centre, int view_distance, int simulation_distance) {
    return {centre, simulation_distance, std::max(view_distance, simulation_distance + margin),
            growth::always};
  }
};

/// Counts the tickets on each column, and so knows which must be loaded and which tick.
class tickets {
public:
  void add(const ticket& claim) { count(claim, 1, std::nullopt); }
  void remove(const ticket& claim) { count(claim, -1, std::nullopt); }
  /// The same as both, but it visits only the columns for which that makes a difference.
  void move(ticket claim, column_pos to);

  /// Whether a ticket holds the column. One that has lost its last stays loaded until it is
  /// evicted.
  bool held(column_pos column) const;
  bool loaded(column_pos column) const;
  /// The columns that are loaded but not held, sorted.
  std::vector<column_pos> lapsed() const;

  struct changes {
    std::vector<column_pos> to_load;
    std::vector<ticking_change> ticking;
  };

  /// What the tickets have come to demand since the last call. It counts as done.
  changes take_changes();

  /// The loaded columns that nothing holds any more. They count as unloaded.
  std::vector<column_pos> take_evictions();

private:
  struct state {
    int holding_tickets = 0;
    /// By the growth that they ask for.
    std::array<int, 3> ticking_tickets{};
    bool loaded = false;
    /// Empty if it does not tick.
    std::optional<growth> ticking;

    std::optional<growth> demand() const;
  };

  /// Leaves out the columns on which the ticket would have the same claim from `elsewhere`.
  void count(const ticket& claim, int change, std::optional<column_pos> elsewhere);

  absl::flat_hash_map<column_pos, state> columns_;
  std::vector<column_pos> changed_;
  std::vector<column_pos> released_;
};

} // namespace apiary
