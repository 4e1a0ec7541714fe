#pragma once

#include "world/cell/messages.hpp"
#include "world/cell/territory.hpp"
#include "world/cell/tile_map.hpp"
#include "world/light/light_cache.hpp"
#include "world/view/roll_call.hpp"

namespace apiary {

/// Turns what happens in one tile into news. It exists only while somebody watches the tile.
class tile_feed {
public:
  explicit tile_feed(tile_pos pos) : pos_{pos} {}

  /// Works out what has changed since the last call. `is_touched` says that more than entities may
  /// have.
  void update(const tile& source, territory& land, const light_cache& lights, bool is_touched,
              bool frame_ends);
  /// Forgets the news, once all watchers have it.
  void end_round();

  /// For clients that are up to date but for this. Null if nothing has changed.
  const tile_news* changes() const { return has_changes_ ? &changes_ : nullptr; }

  /// For clients that have only now begun to watch.
  const tile_news& everything(const tile& source, territory& land);

private:
  class composer;

  void compare_blocks(const tile& source, composer& news);
  void compare_columns(const tile& source, composer& news);
  void compare_light(const light_cache& lights, composer& news);
  void compare_entities(const tile& source, composer& news);
  /// In a crowd, a mob or a player is shown to move only in every third tick.
  bool holds_back(ecs::row_ref entity, const composer& news);
  void compare_riders(const tile& source, composer& news);

  tile_pos pos_;
  std::array<column_ptr, columns_per_tile> columns_;
  std::array<shared_bytes, columns_per_tile> light_;
  roll_call roll_;
  std::optional<std::uint64_t> revision_;
  /// Those whose moves the last update has held back.
  std::vector<ecs::entity> held_;
  /// Of the last frame that has ended.
  game_tick tick_ = 0;
  /// What clients were last told of each vehicle's riders.
  std::map<std::int32_t, std::vector<std::int32_t>> riders_;

  bool has_changes_ = false;
  tile_news changes_;
  std::optional<tile_news> everything_;
};

} // namespace apiary
