#include "world/view/entity_packets.hpp"

#include "protocol/clientbound_entity.hpp"
#include "protocol/clientbound_level.hpp"
#include "world/entity/player.hpp"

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

void add_player_looks(packet_batch& out, ecs::row_ref entity) {
  using enum cb::equipment_slot;
  const auto id = entity.get<network_id>().value;
  const auto& state = entity.get<player>();
  const auto& link = entity.get<client>();
  out.add(cb::set_entity_data{
      id,
      {{cb::data_index::shared_flags, shared_flags(state)},
       {cb::data_index::pose, state.crouching() ? cb::pose::crouching : cb::pose::standing},
       {cb::data_index::player_main_hand,
        link.left_handed ? protocol::arm::left : protocol::arm::right},
       {cb::data_index::player_skin_parts, link.skin_parts}}});
  const auto& items = entity.get<inventory>();
  out.add(cb::set_equipment{id,
                            {{main_hand, items.slots[items.main_hand()]},
                             {off_hand, items.slots[inventory::off_hand]},
                             {feet, items.slots[inventory::feet]},
                             {legs, items.slots[inventory::legs]},
                             {chest, items.slots[inventory::chest]},
                             {head, items.slots[inventory::head]}}});
}

/// The entity's data and equipment, in full.
bytes looks_of(ecs::row_ref entity) {
  packet_batch out;
  if (const auto* item = entity.find<dropped_item>())
    out.add(
        cb::set_entity_data{entity.get<network_id>().value, {{cb::data_index::item, item->stack}}});
  else if (entity.rows->has<player>())
    add_player_looks(out, entity);
  return out.take();
}

void add_movement(packet_batch& out, ecs::row_ref entity, shown& last) {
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

  const auto head_yaw = to_angle(look.head_yaw);
  if (head_yaw.steps != last.head_yaw)
    out.add(cb::rotate_head{id, head_yaw});
  last = {feet, last.looks, yaw.steps, pitch.steps, head_yaw.steps, moving.on_ground};
}

/// The player's own client has played these already.
void add_gestures(packet_batch& out, std::int32_t id, client& link) {
  if (std::exchange(link.swung_main_hand, false))
    out.add(cb::animate{id, cb::animate::kind::swing_main_hand});
  if (std::exchange(link.swung_off_hand, false))
    out.add(cb::animate{id, cb::animate::kind::swing_off_hand});
  for (const auto& [where, state] : std::exchange(link.broken_blocks, {}))
    out.add(cb::level_event{cb::level_event::destroy_block, where, state});
}

} // namespace

void add_entity_update(packet_batch& out, ecs::row_ref entity) {
  auto& last = entity.get<shown>();
  add_movement(out, entity, last);
  if (const auto looks = looks_of(entity); !looks.empty())
    if (const auto now = digest_of(looks); std::exchange(last.looks, now) != now)
      out.append(looks);
  if (auto* link = entity.find<client>())
    add_gestures(out, entity.get<network_id>().value, *link);
}

void add_entity_spawn(packet_batch& out, ecs::row_ref entity) {
  const auto& look = entity.get<facing>();
  out.add(cb::add_entity{.entity = entity.get<network_id>().value,
                         .id = entity.id(),
                         .type = entity.get<identity>().type,
                         .position = entity.get<position>().value,
                         .velocity = entity.get<motion>().velocity,
                         .pitch = to_angle(look.pitch),
                         .yaw = to_angle(look.yaw),
                         .head_yaw = to_angle(look.head_yaw)});
  out.append(looks_of(entity));
}

} // namespace apiary
