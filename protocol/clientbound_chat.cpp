#include "protocol/clientbound_chat.hpp"

#include "protocol/assert.hpp"

#include <schemas/game_tables.hpp>
#include <schemas/packet_ids.hpp>

#include <algorithm>

namespace apiary::protocol::clientbound {
namespace {

namespace ids = packet_id::play::clientbound;

std::int32_t parser_id(std::string_view name) {
  const auto* found = std::ranges::find(tables::argument_parsers, name);
  ensure(found != tables::argument_parsers.end(), "an argument's parser is one that clients know");
  return static_cast<std::int32_t>(found - tables::argument_parsers.begin());
}

void write_node(writer& out, const command_node& node) {
  const bool literal = node.type == command_node::kind::literal;
  const bool argument = node.type == command_node::kind::argument;
  const bool suggests = argument && !node.suggestions.empty();
  out.flags({literal, argument, node.executable, node.redirect.has_value(), suggests});
  out.count(node.children.size());
  for (const std::int32_t child : node.children)
    out.varint(child);
  if (node.redirect)
    out.varint(*node.redirect);
  if (literal || argument)
    out.string(node.name);
  if (argument) {
    out.varint(parser_id(node.parser));
    out.raw(node.properties);
  }
  if (suggests)
    out.string(node.suggestions);
}

} // namespace

void encode(writer& out, const system_chat& packet) {
  out.varint(ids::system_chat);
  nbt::write(out, to_nbt(packet.message));
  out.boolean(packet.overlay);
}

void encode(writer& out, const commands& packet) {
  out.varint(ids::commands);
  out.count(packet.nodes.size());
  for (const command_node& node : packet.nodes)
    write_node(out, node);
  out.varint(packet.root);
}

void encode(writer& out, const command_suggestions& packet) {
  out.varint(ids::command_suggestions);
  out.varint(packet.request_id);
  out.varint(packet.start);
  out.varint(packet.length);
  out.count(packet.matches.size());
  for (const std::string& match : packet.matches) {
    out.string(match);
    out.boolean(false); // no tooltip
  }
}

} // namespace apiary::protocol::clientbound
