#include "protocol/clientbound_border.hpp"

#include <schemas/packet_ids.hpp>

namespace apiary::protocol::clientbound {
namespace {

namespace ids = packet_id::play::clientbound;

} // namespace

void encode(writer& out, const initialize_border& packet) {
  out.varint(ids::initialize_border);
  out.f64(packet.center_x);
  out.f64(packet.center_z);
  out.f64(packet.old_size);
  out.f64(packet.new_size);
  out.varlong(packet.lerp_time);
  out.varint(packet.max_coordinate);
  out.varint(packet.warning_blocks);
  out.varint(packet.warning_time);
}

void encode(writer& out, const set_border_center& packet) {
  out.varint(ids::set_border_center);
  out.f64(packet.x);
  out.f64(packet.z);
}

void encode(writer& out, const set_border_size& packet) {
  out.varint(ids::set_border_size);
  out.f64(packet.size);
}

void encode(writer& out, const set_border_lerp_size& packet) {
  out.varint(ids::set_border_lerp_size);
  out.f64(packet.old_size);
  out.f64(packet.new_size);
  out.varlong(packet.lerp_time);
}

void encode(writer& out, const set_border_warning_delay& packet) {
  out.varint(ids::set_border_warning_delay);
  out.varint(packet.warning_time);
}

void encode(writer& out, const set_border_warning_distance& packet) {
  out.varint(ids::set_border_warning_distance);
  out.varint(packet.warning_blocks);
}

} // namespace apiary::protocol::clientbound
