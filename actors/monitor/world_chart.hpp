#pragma once

#include "world/cell/messages.hpp"

#include <absl/container/flat_hash_map.h>

namespace apiary::monitor {

/// Where the cells, the shards and the players are, as the mail of the dimensions tells.
class world_chart {
public:
  struct charted_cell {
    node_number node = 0;
    std::uint32_t entities = 0;
    std::uint32_t awake_entities = 0;
    /// Its dimension waits for its report.
    bool is_awaited = false;
  };

  struct charted_dimension {
    std::string key;
    std::map<cell_pos, charted_cell> cells;
    /// The bounds of those of its latest frame with block work.
    std::vector<area<column_pos>> shards;
    std::uint64_t shards_frame = 0;
    std::uint64_t columns = 0;
  };

  struct whereabouts {
    dimension_number dimension = 0;
    column_pos column;
  };

  void on_taken(const message& mail);
  void on_sent(const message& mail);

  const std::map<dimension_number, charted_dimension>& dimensions() const { return dimensions_; }
  std::string key_of(dimension_number number) const;
  const absl::flat_hash_map<uuid, whereabouts>& players() const { return players_; }

private:
  void note_barrier(const message& mail, const barrier& order);
  void note_report(const message& mail, const report& answer);
  void forget_old_shards(std::uint64_t frame);

  std::uint32_t epoch_ = 0;

  std::map<dimension_number, charted_dimension> dimensions_;
  absl::flat_hash_map<uuid, whereabouts> players_;
};

} // namespace apiary::monitor
