#pragma once

#include "world/syntax/argument_type.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace apiary::syntax {

using node_id = std::size_t;

/// One literal or argument of the command tree.
struct node {
  /// A form that ends at this node.
  struct ending {
    std::size_t id = 0;
    int permission = 0;
  };

  /// A form that ends at this node with an arrow.
  struct link {
    ending form;
    /// The line goes on with this node's children.
    node_id target = 0;
  };

  std::string name;
  /// Empty for a literal.
  std::optional<argument_type> type;
  /// The lowest level among the forms that pass through here.
  int permission = 0;
  std::optional<ending> end;
  /// In the order in which they were added.
  std::vector<node_id> children;
  /// Set on an alias, which takes everything but its name from that node.
  std::optional<node_id> redirect;
  /// A node that has one has no children, because a client would ignore them.
  std::optional<link> onward;

  bool ends_for(int permission_level) const { return end && end->permission <= permission_level; }
};

/// The storage behind `tree`.
class node_graph {
public:
  static constexpr node_id root = 0;

  const node& operator[](node_id id) const { return nodes_[id]; }
  node& operator[](node_id id) { return nodes_[id]; }
  std::size_t size() const { return nodes_.size(); }

  /// The node itself, or the one that it is an alias of.
  const node& target(node_id id) const { return nodes_[nodes_[id].redirect.value_or(id)]; }

  bool is_visible(node_id id, int permission_level) const {
    return target(id).permission <= permission_level;
  }

  /// Where the arrow of `from` leads, if it has one that this level may follow.
  std::optional<node_id> follow(const node& from, int permission_level) const {
    if (!from.onward || from.onward->form.permission > permission_level
        || !is_visible(from.onward->target, permission_level))
      return std::nullopt;
    return from.onward->target;
  }

  /// Names are unique among siblings, because the client keys them by name.
  std::optional<node_id> find_child(const node& parent, std::string_view name) const;
  std::optional<node_id> find_literal(const node& parent, std::string_view word) const;
  std::vector<node_id> visible_children(const node& parent, int permission_level) const;

  /// Invalidates references to nodes.
  node_id add_child(node_id parent, node child);

private:
  std::vector<node> nodes_{node{}};
};

} // namespace apiary::syntax
