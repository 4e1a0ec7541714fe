// The tree as the client gets it, to colour and complete lines by itself.

#include "world/syntax/tree.hpp"

namespace apiary::syntax {
namespace {

using protocol::clientbound::command_node;

command_node::kind kind_of(node_id id, const node& source) {
  if (id == node_graph::root)
    return command_node::kind::root;
  return source.type ? command_node::kind::argument : command_node::kind::literal;
}

std::string_view suggestion_source(std::string_view kind) {
  if (kind.empty())
    return {};
  return kind == "sound" ? "minecraft:available_sounds" : "minecraft:ask_server";
}

} // namespace

protocol::clientbound::commands tree::to_packet(int permission_level) const {
  // A visible node has visible ancestors, and an alias is visible just when its target is. So
  // leaving out all the others leaves no index dangling and no node unreachable.
  std::vector<node_id> sent{node_graph::root};
  std::vector<std::int32_t> index_of(nodes_.size());
  for (node_id id = node_graph::root + 1; id < nodes_.size(); ++id) {
    if (!nodes_.is_visible(id, permission_level))
      continue;
    index_of[id] = static_cast<std::int32_t>(sent.size());
    sent.push_back(id);
  }

  protocol::clientbound::commands packet{.root = index_of[node_graph::root]};
  for (const node_id id : sent) {
    const node& source = nodes_[id];
    command_node& out = packet.nodes.emplace_back();
    out.type = kind_of(id, source);
    out.name = source.name;
    out.executable = nodes_.target(id).ends_for(permission_level);
    for (const node_id child : nodes_.visible_children(source, permission_level))
      out.children.push_back(index_of[child]);
    if (source.redirect)
      out.redirect = index_of[*source.redirect];
    if (const auto target = nodes_.follow(source, permission_level))
      out.redirect = index_of[*target];
    if (source.type) {
      out.suggestions = suggestion_source(source.type->suggestion_kind());
      out.parser = source.type->parser();
      out.properties = source.type->encoded_properties();
    }
  }
  return packet;
}

} // namespace apiary::syntax
