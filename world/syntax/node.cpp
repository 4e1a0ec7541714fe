#include "world/syntax/node.hpp"

#include <utility>

namespace apiary::syntax {

std::optional<node_id> node_graph::find_child(const node& parent, std::string_view name) const {
  for (const node_id child : parent.children)
    if (nodes_[child].name == name)
      return child;
  return std::nullopt;
}

std::optional<node_id> node_graph::find_literal(const node& parent, std::string_view word) const {
  const auto child = find_child(parent, word);
  return child && !nodes_[*child].type ? child : std::nullopt;
}

std::vector<node_id> node_graph::visible_children(const node& parent, int permission_level) const {
  auto children = parent.children;
  std::erase_if(children, [&](node_id child) { return !is_visible(child, permission_level); });
  return children;
}

node_id node_graph::add_child(node_id parent, node child) {
  const node_id id = nodes_.size();
  nodes_.push_back(std::move(child));
  nodes_[parent].children.push_back(id);
  return id;
}

} // namespace apiary::syntax
