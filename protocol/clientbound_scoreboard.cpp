#include "protocol/clientbound_scoreboard.hpp"

#include <schemas/packet_ids.hpp>

namespace apiary::protocol::clientbound {
namespace {

namespace ids = packet_id::play::clientbound;

void write_number_format(writer& out, const std::optional<number_format>& format) {
  out.boolean(format.has_value());
  if (!format)
    return;
  out.count(format->index());
  if (const auto* styled = std::get_if<styled_number>(&*format))
    nbt::write(out, {styled->style});
  else if (const auto* fixed = std::get_if<fixed_number>(&*format))
    nbt::write(out, to_nbt(fixed->shown));
}

void write_team_options(writer& out, const team_options& options) {
  nbt::write(out, to_nbt(options.display_name));
  out.flags({options.friendly_fire, options.see_friendly_invisibles});
  out.enumerator(options.name_tags);
  out.enumerator(options.collisions);
  out.varint(options.color);
  nbt::write(out, to_nbt(options.prefix));
  nbt::write(out, to_nbt(options.suffix));
}

} // namespace

void encode(writer& out, const set_objective& packet) {
  out.varint(ids::set_objective);
  out.string(packet.name);
  out.enumerator(packet.action);
  if (packet.action == set_objective::kind::remove)
    return;
  nbt::write(out, to_nbt(packet.display_name));
  out.varint(packet.hearts ? 1 : 0);
  write_number_format(out, packet.format);
}

void encode(writer& out, const set_display_objective& packet) {
  out.varint(ids::set_display_objective);
  out.varint(packet.slot);
  out.string(packet.objective);
}

void encode(writer& out, const set_score& packet) {
  out.varint(ids::set_score);
  out.string(packet.holder);
  out.string(packet.objective);
  out.varint(packet.value);
  out.boolean(packet.display_name.has_value());
  if (packet.display_name)
    nbt::write(out, to_nbt(*packet.display_name));
  write_number_format(out, packet.format);
}

void encode(writer& out, const reset_score& packet) {
  out.varint(ids::reset_score);
  out.string(packet.holder);
  out.boolean(packet.objective.has_value());
  if (packet.objective)
    out.string(*packet.objective);
}

void encode(writer& out, const set_player_team& packet) {
  out.varint(ids::set_player_team);
  using kind = set_player_team::kind;
  out.string(packet.name);
  out.enumerator(packet.action);
  if (packet.action == kind::add || packet.action == kind::change)
    write_team_options(out, packet.options);
  if (packet.action == kind::remove || packet.action == kind::change)
    return;
  out.count(packet.members.size());
  for (const std::string& member : packet.members)
    out.string(member);
}

} // namespace apiary::protocol::clientbound
