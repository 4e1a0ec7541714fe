#include "world/view/cell_views.hpp"

#include "world/base/occupation.hpp"
#include "world/cell/tickets.hpp"
#include "world/entity/player.hpp"
#include "world/view/own_packets.hpp"
#include "world/view/tile_feed.hpp"

#include <algorithm>

namespace apiary {
namespace {

/// What it does in a round is in proportion to what has changed, however much is watched.
class cell_views final : public publisher {
public:
  explicit cell_views(worker_pool& pool) : pool_{pool} {}

  void watch(const viewer& change, territory& land) override {
    std::optional<area<column_pos>> before;
    if (const auto known = watchers_.find(change.connection); known != watchers_.end())
      before = columns_in_view(known->second.centre, land);
    std::optional<area<column_pos>> after;
    if (change.watching) {
      watchers_[change.connection].centre = change.centre;
      after = columns_in_view(change.centre, land);
    } else {
      watchers_.erase(change.connection);
    }
    for_each_outside(after, before, [&](column_pos pos) { add_watcher(pos, land); });
    for_each_outside(before, after, [&](column_pos pos) { remove_watcher(pos, land); });
  }

  std::map<address, view> publish(territory& land, bool frame_ends) override {
    const occupied note{"views"};
    update_light(land);
    auto busy = update_feeds(land, frame_ends);
    std::vector<const tile_news*> changes;
    for (const auto* one : busy)
      if (const auto* news = one->feed.changes())
        changes.push_back(news);

    std::map<address, view> letters;
    for (auto& [connection, one] : watchers_)
      if (auto tiles = news_for(one, changes, land, busy); !tiles.empty())
        letters.emplace_hint(letters.end(), connection, view{.tiles = std::move(tiles)});
    for (auto* one : busy)
      one->feed.end_round();
    for (const auto* home : land.tiles().inhabited())
      if (find_watched(home->pos, land) != nullptr)
        add_own_views(*home, land, frame_ends, letters);
    for (const auto pos : std::exchange(deserted_, {}))
      if (const auto* one = find_watched(pos, land); one != nullptr && one->is_deserted())
        watched_[land.tiles().index_of(pos)].reset();
    return letters;
  }

private:
  struct watcher {
    column_pos centre;
    /// The tiles on which the client is up to date.
    std::optional<area<tile_pos>> seen;
  };

  struct watched_tile {
    tile_pos pos;
    tile_feed feed{pos};
    /// Of each column.
    std::array<int, columns_per_tile> watchers{};
    /// More than its entities may have changed.
    bool is_touched = false;

    bool is_deserted() const { return watchers == decltype(watchers){}; }
  };

  template <class Visit>
  static void for_each_outside(const std::optional<area<column_pos>>& all,
                               const std::optional<area<column_pos>>& left_out, Visit visit) {
    if (all)
      all->for_each([&](column_pos pos) {
        if (!left_out || !left_out->contains(pos))
          visit(pos);
      });
  }

  static area<column_pos> columns_in_view(column_pos centre, territory& land) {
    const auto own = land.tiles().own_area();
    return area<column_pos>::around(centre, land.laws().options.view_distance)
        .within({column_of(own.min, 0), column_of(own.max, columns_per_tile - 1)});
  }

  watched_tile* find_watched(tile_pos pos, territory& land) const {
    return !watched_.empty() && land.tiles().own_area().contains(pos)
               ? watched_[land.tiles().index_of(pos)].get()
               : nullptr;
  }

  void touch(column_pos pos, territory& land) {
    if (auto* one = find_watched(tile_of(pos), land);
        one != nullptr && !std::exchange(one->is_touched, true))
      touched_.push_back(one);
  }

  void add_watcher(column_pos pos, territory& land) {
    watched_.resize(land.tiles().capacity());
    auto& home = watched_[land.tiles().index_of(tile_of(pos))];
    if (!home)
      home = std::make_unique<watched_tile>(watched_tile{tile_of(pos)});
    if (home->watchers[slot_in_tile(pos)]++ > 0)
      return;
    light_.want(pos);
    touch(pos, land);
  }

  void remove_watcher(column_pos pos, territory& land) {
    if (--find_watched(tile_of(pos), land)->watchers[slot_in_tile(pos)] > 0)
      return;
    light_.release(pos);
    touch(pos, land);
    deserted_.push_back(tile_of(pos));
  }

  bool is_near_watcher(column_pos pos, int radius) const {
    return std::ranges::any_of(watchers_, [&](const auto& one) {
      return area<column_pos>::around(one.second.centre, radius).contains(pos);
    });
  }

  const tile& tile_at(territory& land, tile_pos pos) const {
    const auto* found = land.tiles().find(pos);
    return found != nullptr ? *found : vacant_;
  }

  static void add_own_views(const tile& home, territory& land, bool frame_ends,
                            std::map<address, view>& letters) {
    for (const auto& rows : home.entities->tables()) {
      if (!rows->has<client>())
        continue;
      for (ecs::row_ref entity{rows.get()}; entity.index < rows->size(); ++entity.index)
        if (auto own = take_own_view(entity, land, frame_ends))
          letters[entity.get<client>().connection].own = std::move(*own);
    }
  }

  /// Light reaches less than a column, so the halo has all that is needed.
  void update_light(territory& land) {
    const occupied note{"light"};
    for (const auto pos : land.unshown()) {
      light_.note_edit(pos);
      touch(pos, land);
    }
    const auto find = [&](column_pos pos) -> const column_ptr& {
      return tile_at(land, tile_of(pos)).snapshot.columns[slot_in_tile(pos)];
    };
    const auto& options = land.laws().options;
    const auto held = ticket::of_player({}, options.view_distance, options.simulation_distance);
    const auto is_expected = [&](column_pos pos) {
      return is_near_watcher(pos, held.loaded_radius);
    };
    for (const auto pos : light_.update(find, pool_, is_expected))
      touch(pos, land);
  }

  /// Returns the tiles that may have news, in the order of their positions.
  std::vector<watched_tile*> update_feeds(territory& land, bool frame_ends) {
    auto busy = std::exchange(touched_, {});
    for (const auto* home : land.tiles().inhabited())
      if (auto* one = find_watched(home->pos, land); one != nullptr && !one->is_touched)
        busy.push_back(one);
    std::erase_if(busy, [](const watched_tile* one) { return one->is_deserted(); });
    std::ranges::sort(busy, {}, &watched_tile::pos);
    auto& pool = land.awake() < land.laws().options.parallel_threshold ? inline_pool() : pool_;
    parallel_for(pool, busy.size(), [&](std::size_t job) {
      auto& one = *busy[job];
      one.feed.update(tile_at(land, one.pos), land, light_, std::exchange(one.is_touched, false),
                      frame_ends);
    });
    return busy;
  }

  /// Adds the tiles that it lists in full to `busy`.
  std::vector<tile_news> news_for(watcher& one, std::span<const tile_news* const> changes,
                                  territory& land, std::vector<watched_tile*>& busy) {
    std::vector<tile_news> tiles;
    const auto visible = tiles_of(columns_in_view(one.centre, land));
    const auto seen = std::exchange(one.seen, visible);
    const auto is_seen = [&](tile_pos pos) { return seen && seen->contains(pos); };
    const auto is_followed = [&](const tile_news* news) {
      return visible.contains(news->tile) && is_seen(news->tile);
    };
    tiles.reserve(static_cast<std::size_t>(std::ranges::count_if(changes, is_followed)));
    for (const auto* news : changes)
      if (is_followed(news))
        tiles.push_back(*news);
    if (is_seen(visible.min) && is_seen(visible.max))
      return tiles;
    visible.for_each([&](tile_pos pos) {
      if (!is_seen(pos))
        tiles.push_back(
            busy.emplace_back(find_watched(pos, land))->feed.everything(tile_at(land, pos), land));
    });
    return tiles;
  }

  worker_pool& pool_;
  std::map<address, watcher> watchers_;
  /// By the numbers of the `tile_map`.
  std::vector<std::unique_ptr<watched_tile>> watched_;
  std::vector<watched_tile*> touched_;
  /// These have lost a watcher, and may have no other.
  std::vector<tile_pos> deserted_;
  light_cache light_;
  /// Stands in for a tile whose columns have yet to land.
  ecs::store nobody_;
  tile vacant_{.entities = &nobody_.default_group()};
};

} // namespace

std::unique_ptr<publisher> make_cell_views(worker_pool& pool) {
  return std::make_unique<cell_views>(pool);
}

} // namespace apiary
