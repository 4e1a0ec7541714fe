#include "world/view/tile_feed.hpp"

#include "protocol/clientbound_entity.hpp"
#include "protocol/clientbound_level.hpp"
#include "world/entity/player.hpp"
#include "world/view/block_entity_looks.hpp"
#include "world/view/column_packets.hpp"
#include "world/view/entity_packets.hpp"
#include "world/view/inert_looks.hpp"
#include "world/view/riders.hpp"

#include <algorithm>

namespace apiary {

namespace {

/// Awake, in one tile.
constexpr std::size_t least_crowd = 32;
/// As often as vanilla sends those of most mobs. A client smooths a move over so many ticks.
constexpr game_tick ticks_between_moves = 3;

} // namespace

/// Collects packets, and labels each run of them with who needs it.
class tile_feed::composer {
public:
  composer(tile_pos tile, territory& whole) : land{whole}, news{.tile = tile} {}

  /// Labels the packets that were added since the last part, if there are any.
  void end_part(part_kind kind, std::int32_t subject = 0, std::int32_t object = 0) {
    const auto end = static_cast<std::uint32_t>(packets.size());
    if (end == (news.parts.empty() ? 0 : news.parts.back().end))
      return;
    if (kind == part_kind::crowd && subject == 0 && !news.parts.empty()
        && news.parts.back().kind == kind && news.parts.back().subject == 0)
      news.parts.back().end = end;
    else
      news.parts.push_back({kind, subject, object, end});
  }

  void add_spawn(ecs::row_ref entity) {
    if (is_hidden(entity))
      return;
    add_entity_spawn(packets, entity, land.laws());
    end_part(part_kind::spawn, entity.get<network_id>().value);
  }

  /// The update of one that has just arrived is for the clients that saw it elsewhere. That of a
  /// player is set apart, so that its own connection can leave it out.
  void add_update(ecs::row_ref entity, bool arrived, bool with_moves) {
    if (is_hidden(entity))
      return;
    const auto id = entity.get<network_id>().value;
    auto* link = entity.find<client>();
    add_entity_update(packets, entity, land.laws(), with_moves);
    end_part(arrived ? part_kind::update : part_kind::crowd, arrived || link != nullptr ? id : 0);
    if (link == nullptr)
      return;
    for (const auto [item, count] : std::exchange(link->unseen.pickups, {})) {
      packets.add(protocol::clientbound::take_item_entity{item, id, count});
      end_part(part_kind::update, item, id);
    }
  }

  void add_riders(std::int32_t vehicle, const std::vector<std::int32_t>& riders) {
    packets.add(protocol::clientbound::set_passengers{vehicle, riders});
    end_part(part_kind::riders, vehicle);
  }

  tile_news finish() {
    if (!packets.empty())
      news.packets = std::make_shared<bytes>(packets.take());
    return std::move(news);
  }

  territory& land;
  tile_news news;
  protocol::packet_batch packets;
  /// Whether moves may be held back at all, and the tick whose turn it is, if the frame ends.
  bool thins_moves = false;
  std::optional<game_tick> turn;
};

void tile_feed::update(const tile& source, territory& land, const light_cache& lights,
                       bool is_touched, bool frame_ends) {
  composer news{pos_, land};
  // A frozen game would never come to the others' turns.
  const bool is_frozen = frame_ends && std::exchange(tick_, land.now().tick) == land.now().tick;
  news.thins_moves = source.entities->awake() >= least_crowd && !is_frozen;
  if (frame_ends)
    news.turn = tick_;
  if (is_touched) {
    compare_blocks(source, news);
    compare_light(lights, news);
  }
  compare_entities(source, news);
  compare_riders(source, news);
  changes_ = news.finish();
  has_changes_ = changes_.packets || !changes_.columns.empty() || !changes_.light.empty()
                 || !changes_.left.empty();
}

void tile_feed::end_round() {
  has_changes_ = false;
  changes_ = {};
  everything_.reset();
}

void tile_feed::compare_blocks(const tile& source, composer& news) {
  for (const auto& [where, packets] : source.happenings) {
    news.packets.append(packets);
    news.end_part(part_kind::blocks, slot_in_tile(column_of(where)));
  }
  compare_columns(source, news);
  // One without packets asks for its block to be sent afresh, as clients have guessed it wrong.
  for (const auto& [where, packets] : source.happenings) {
    const int slot = slot_in_tile(column_of(where));
    if (!packets.empty() || !columns_[slot])
      continue;
    news.packets.add(protocol::clientbound::block_update{where, columns_[slot]->block_at(where)});
    add_look(news.packets, *columns_[slot], where);
    news.end_part(part_kind::blocks, slot);
  }
}

const tile_news& tile_feed::everything(const tile& source, territory& land) {
  if (everything_)
    return *everything_;
  composer all{pos_, land};
  all.news.complete = true;
  std::ranges::copy_if(columns_, std::back_inserter(all.news.columns),
                       [](const column_ptr& blocks) { return blocks != nullptr; });
  all.news.light.assign(light_.begin(), light_.end());
  // The client may know an arrival from a tile that it did watch.
  changes_.for_each_part([&](const news_part& part, byte_view packets) {
    if (part.kind != part_kind::update)
      return;
    all.packets.append(packets);
    all.end_part(part.kind, part.subject, part.object);
  });
  source.for_each_row([&](ecs::row_ref entity) { all.add_spawn(entity); });
  for (const auto& [vehicle, riders] : riders_)
    all.add_riders(vehicle, riders);
  return everything_.emplace(all.finish());
}

void tile_feed::compare_columns(const tile& source, composer& news) {
  for (int slot = 0; slot < columns_per_tile; ++slot) {
    const auto& now = source.snapshot.columns[slot];
    if (now == columns_[slot])
      continue;
    const auto before = std::exchange(columns_[slot], now);
    if (!now)
      continue;
    news.news.columns.push_back(now);
    if (before)
      add_block_changes(news.packets, *before, *now);
    news.end_part(part_kind::blocks, slot);
  }
}

void tile_feed::compare_light(const light_cache& lights, composer& news) {
  for (int slot = 0; slot < columns_per_tile; ++slot) {
    const auto& now = lights.light_at(column_of(news.news.tile, slot)).packed();
    if (now == light_[slot])
      continue;
    news.news.light.resize(columns_per_tile);
    news.news.light[slot] = light_[slot] = now;
  }
}

void tile_feed::compare_riders(const tile& source, composer& news) {
  const auto before = std::exchange(riders_, {});
  for (const auto& rows : source.entities->tables()) {
    for (ecs::row_ref entity{rows.get()}; rows->has<ridden>() && entity.index < rows->size();
         ++entity.index) {
      auto [vehicle, riders] = riders_of(entity, news.land.entities());
      if (const auto known = before.find(vehicle); known == before.end() || known->second != riders)
        news.add_riders(vehicle, riders);
      riders_.emplace(vehicle, std::move(riders));
    }
  }
}

bool tile_feed::holds_back(ecs::row_ref entity, const composer& news) {
  if (!news.thins_moves || !entity.awake()
      || !(entity.rows->has<mob>() || entity.rows->has<player>())
      || (news.turn && (*news.turn + entity.get<network_id>().value) % ticks_between_moves == 0))
    return false;
  held_.push_back(entity.handle());
  return true;
}

void tile_feed::compare_entities(const tile& source, composer& news) {
  const auto owed = std::exchange(held_, {});
  const auto revision = (std::uint64_t{source.stamp} << 32U) + source.entities->revision();
  if (std::exchange(revision_, revision) == revision) {
    // Nobody came or went, and those asleep have not changed, unless they have just dozed off.
    for (const auto handle : owed)
      if (const auto entity = news.land.entities().row(handle); !entity.awake())
        news.add_update(entity, false, true);
    for (const auto& rows : source.entities->tables())
      for (ecs::row_ref entity{rows.get()}; entity.awake(); ++entity.index)
        news.add_update(entity, false, !holds_back(entity, news));
    return;
  }

  auto changes = roll_.take(*source.entities);
  news.news.left = std::move(changes.left);
  auto next = changes.arrived.begin();
  source.for_each_row([&](ecs::row_ref entity) {
    const bool arrived = next != changes.arrived.end() && *next == entity.get<network_id>().value;
    news.add_update(entity, arrived, arrived || !holds_back(entity, news));
    if (arrived) {
      news.add_spawn(entity);
      ++next;
    }
  });
}

} // namespace apiary
