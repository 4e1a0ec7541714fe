#include "protocol/clientbound_display.hpp"

#include <schemas/packet_ids.hpp>

namespace apiary::protocol::clientbound {
namespace {

namespace ids = packet_id::play::clientbound;

} // namespace

void encode(writer& out, const boss_event& packet) {
  out.varint(ids::boss_event);
  using kind = boss_event::kind;
  const auto sends = [&](kind update) {
    return packet.action == kind::add || packet.action == update;
  };
  out.unique_id(packet.id);
  out.enumerator(packet.action);
  if (sends(kind::update_name))
    nbt::write(out, to_nbt(packet.name));
  if (sends(kind::update_progress))
    out.f32(packet.progress);
  if (sends(kind::update_style)) {
    out.enumerator(packet.color);
    out.enumerator(packet.overlay);
  }
  if (sends(kind::update_properties))
    out.flags({packet.darken_screen, packet.play_music, packet.create_fog});
}

void encode(writer& out, const set_title_text& packet) {
  out.varint(ids::set_title_text);
  nbt::write(out, to_nbt(packet.content));
}

void encode(writer& out, const set_subtitle_text& packet) {
  out.varint(ids::set_subtitle_text);
  nbt::write(out, to_nbt(packet.content));
}

void encode(writer& out, const set_action_bar_text& packet) {
  out.varint(ids::set_action_bar_text);
  nbt::write(out, to_nbt(packet.content));
}

void encode(writer& out, const set_titles_animation& packet) {
  out.varint(ids::set_titles_animation);
  out.i32(packet.fade_in);
  out.i32(packet.stay);
  out.i32(packet.fade_out);
}

void encode(writer& out, const clear_titles& packet) {
  out.varint(ids::clear_titles);
  out.boolean(packet.reset_times);
}

} // namespace apiary::protocol::clientbound
