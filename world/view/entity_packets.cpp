#include "world/view/entity_packets.hpp"

#include "protocol/clientbound_effects.hpp"
#include "protocol/clientbound_entity.hpp"
#include "protocol/clientbound_level.hpp"
#include "world/entity/kept.hpp"
#include "world/entity/names.hpp"
#include "world/entity/player.hpp"
#include "world/entity/primed_tnt.hpp"
#include "world/view/inert_looks.hpp"

namespace apiary {
namespace {

namespace cb = protocol::clientbound;
using protocol::packet_batch;
using protocol::to_angle;

std::uint8_t shared_flags(const player& state) {
  return (state.sneaking ? cb::shared_flag::crouching : 0)
         | (state.sprinting ? cb::shared_flag::sprinting : 0)
         | (state.mode == game_mode::spectator ? cb::shared_flag::invisible : 0);
}

void add_player_looks(packet_batch& out, ecs::row_ref entity, entity_looks looks) {
  using enum cb::equipment_slot;
  const auto id = entity.get<network_id>().value;
  const auto& link = entity.get<client>();
  auto data = data_of_player(entity.get<player>(), std::move(looks));
  data.push_back({cb::data_index::player_main_hand,
                  link.left_handed ? protocol::arm::left : protocol::arm::right});
  data.push_back({cb::data_index::player_skin_parts, link.skin_parts});
  out.add(cb::set_entity_data{id, std::move(data)});
  const auto& items = entity.get<inventory>();
  out.add(cb::set_equipment{id,
                            {{main_hand, items.slots[items.main_hand()]},
                             {off_hand, items.slots[inventory::off_hand]},
                             {feet, items.slots[inventory::feet]},
                             {legs, items.slots[inventory::legs]},
                             {chest, items.slots[inventory::chest]},
                             {head, items.slots[inventory::head]}}});
}

void add_looks_of_other(packet_batch& out, std::int32_t id, entity_looks looks) {
  looks.data.push_back({cb::data_index::shared_flags, looks.flags});
  out.add(cb::set_entity_data{id, std::move(looks.data)});
  if (!looks.equipment.empty())
    out.add(cb::set_equipment{id, std::move(looks.equipment)});
}

/// The entity's data and equipment, in full.
bytes looks_of(ecs::row_ref entity, entity_looks looks) {
  packet_batch out;
  if (entity.rows->has<player>())
    add_player_looks(out, entity, std::move(looks));
  else if (!looks.empty())
    add_looks_of_other(out, entity.get<network_id>().value, std::move(looks));
  if (const auto* item = entity.find<dropped_item>())
    out.add(
        cb::set_entity_data{entity.get<network_id>().value, {{cb::data_index::item, item->stack}}});
  if (const auto* name = entity.find<custom_name>())
    out.add(cb::set_entity_data{entity.get<network_id>().value,
                                {{cb::data_index::custom_name, std::optional{name->value}},
                                 {cb::data_index::custom_name_visible, name->always_shown}}});
  return out.take();
}

[[gnu::flatten]] void add_movement(packet_batch& out, ecs::row_ref entity, shown& last) {
  const auto id = entity.get<network_id>().value;
  const auto feet = entity.get<position>().value;
  const auto& look = entity.get<facing>();
  const auto& moving = entity.get<motion>();
  const auto yaw = to_angle(look.yaw);
  const auto pitch = to_angle(look.pitch);

  const auto delta = protocol::delta_between(last.position, feet);
  const bool moved = delta != protocol::position_delta{} || last.on_ground != moving.on_ground;
  const bool turned = yaw.steps != last.yaw || pitch.steps != last.pitch;
  if (!delta)
    out.add(cb::entity_position_sync{id, feet, moving.velocity, look.yaw, look.pitch,
                                     moving.on_ground});
  else if (moved && turned)
    out.add(cb::move_entity_pos_rot{id, *delta, yaw, pitch, moving.on_ground});
  else if (moved)
    out.add(cb::move_entity_pos{id, *delta, moving.on_ground});
  else if (turned)
    out.add(cb::move_entity_rot{id, yaw, pitch, moving.on_ground});

  // A client moves items by itself, and must hear when one has landed or was stopped.
  if (moved && entity.rows->has<dropped_item>()
      && (last.on_ground != moving.on_ground || moving.velocity == vec3{}))
    out.add(cb::set_entity_motion{id, moving.velocity});

  // It moves TNT too, which any explosion may have pushed.
  if (moved && entity.rows->has<primed_tnt>())
    out.add(cb::set_entity_motion{id, moving.velocity});

  const auto head_yaw = to_angle(look.head_yaw);
  if (head_yaw.steps != last.head_yaw)
    out.add(cb::rotate_head{id, head_yaw});
  last = {feet,           last.looks,       yaw.steps, pitch.steps,
          head_yaw.steps, moving.on_ground, last.hits, last.health};
}

void add_looks_changes(packet_batch& out, ecs::row_ref entity, shown& last, const rules& laws) {
  auto by_rules = looks_by_rules(entity, laws);
  // Most mobs in a crowd have nothing to show.
  if (last.looks == 0 && by_rules.empty() && entity.rows->has<mob>()
      && !entity.rows->has<custom_name>())
    return;
  const auto looks = looks_of(entity, std::move(by_rules));
  const std::uint64_t now = looks.empty() ? 0 : digest_of(looks);
  const auto before = std::exchange(last.looks, now);
  if (before == now)
    return;
  // The change may be that it has lost its name or a flag, which a client keeps until it is told.
  if (before != 0 && !entity.rows->has<custom_name>() && !entity.rows->has<player>())
    out.add(cb::set_entity_data{entity.get<network_id>().value,
                                {{cb::data_index::custom_name, std::optional<text>{}},
                                 {cb::data_index::custom_name_visible, false}}});
  if (before != 0 && entity.rows->has<mob>())
    out.add(cb::set_entity_data{entity.get<network_id>().value,
                                {{cb::data_index::shared_flags, std::uint8_t{0}}}});
  out.append(looks);
}

void add_health_changes(packet_batch& out, ecs::row_ref entity, const health& life, shown& last) {
  const auto id = entity.get<network_id>().value;
  if (std::exchange(last.hits, life.hits) != life.hits) {
    out.add(cb::damage_event{id, life.hit_type});
    // A client makes this sound only for its own player.
    out.add(cb::sound{fmt::format("minecraft:entity.{}.{}",
                                  entity_type_name(entity.get<identity>().type),
                                  life.dead() ? "death" : "hurt"),
                      cb::sound_source::neutral, entity.get<position>().value});
  }
  if (std::exchange(last.health, life.value) == life.value)
    return;
  out.add(cb::set_entity_data{id, {{cb::data_index::health, life.value}}});
  if (life.dead())
    out.add(cb::entity_event{id, cb::entity_event::death});
}

void add_antics(packet_batch& out, std::int32_t id, antics unseen) {
  if (unseen.event != 0)
    out.add(cb::entity_event{id, unseen.event});
  if (unseen.swings)
    out.add(cb::animate{id, cb::animate::kind::swing_main_hand});
  if (unseen.is_hit_critically)
    out.add(cb::animate{id, cb::animate::kind::critical_hit});
}

/// The player's own client has played these already.
void add_gestures(packet_batch& out, std::int32_t id, client& link) {
  if (std::exchange(link.unseen.swung_main_hand, false))
    out.add(cb::animate{id, cb::animate::kind::swing_main_hand});
  if (std::exchange(link.unseen.swung_off_hand, false))
    out.add(cb::animate{id, cb::animate::kind::swing_off_hand});
  for (const auto& [where, state] : std::exchange(link.unseen.broken_blocks, {}))
    out.add(cb::level_event{cb::level_event::destroy_block, where, state});
}

} // namespace

entity_looks looks_by_rules(ecs::row_ref entity, const rules& laws) {
  entity_looks looks;
  for (const auto& [component, add] : laws.looks)
    if (entity.rows->signature()[component])
      add(entity, looks);
  return looks;
}

std::vector<cb::entity_datum> data_of_player(const player& state, entity_looks looks) {
  const auto stance = state.crouching() ? cb::pose::crouching : cb::pose::standing;
  looks.data.push_back(
      {cb::data_index::shared_flags, static_cast<std::uint8_t>(shared_flags(state) | looks.flags)});
  looks.data.push_back({cb::data_index::pose, looks.pose.value_or(stance)});
  return std::move(looks.data);
}

void add_entity_update(packet_batch& out, ecs::row_ref entity, const rules& laws, bool with_moves) {
  auto& last = entity.get<shown>();
  if (with_moves)
    add_movement(out, entity, last);
  if (const auto* life = entity.find<health>())
    add_health_changes(out, entity, *life, last);
  add_looks_changes(out, entity, last, laws);
  if (auto* unseen = entity.find<antics>())
    add_antics(out, entity.get<network_id>().value, std::exchange(*unseen, {}));
  if (auto* link = entity.find<client>())
    add_gestures(out, entity.get<network_id>().value, *link);
}

void add_entity_spawn(packet_batch& out, ecs::row_ref entity, const rules& laws) {
  const auto& look = entity.get<facing>();
  const bool is_inert = entity.rows->has<inert>();
  out.add(cb::add_entity{.entity = entity.get<network_id>().value,
                         .id = entity.id(),
                         .type = entity.get<identity>().type,
                         .position = entity.get<shown>().position,
                         .velocity = is_inert ? vec3{} : entity.get<motion>().velocity,
                         .pitch = to_angle(look.pitch),
                         .yaw = to_angle(look.yaw),
                         .head_yaw = to_angle(look.head_yaw),
                         .data = spawn_data_of(entity)});
  // A client moves arrows, falling blocks and the like by itself.
  if (is_inert)
    out.add(
        cb::set_entity_data{entity.get<network_id>().value, {{cb::data_index::no_gravity, true}}});
  if (const auto* life = entity.find<health>())
    out.add(cb::set_entity_data{entity.get<network_id>().value,
                                {{cb::data_index::health, life->value}}});
  // A client counts the fuse down by itself.
  if (const auto* tnt = entity.find<primed_tnt>())
    out.add(cb::set_entity_data{entity.get<network_id>().value,
                                {{cb::data_index::fuse, std::int32_t{tnt->fuse}}}});
  out.append(looks_of(entity, looks_by_rules(entity, laws)));
}

} // namespace apiary
