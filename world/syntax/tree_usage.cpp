// The lines of `help`. As in vanilla, a line follows a command while there is just one way on, and
// ends with the first optional word or choice: `[a|b]` if it may be left out, else `(a|b)`.

#include "world/syntax/scanner.hpp"
#include "world/syntax/tree.hpp"

#include <fmt/format.h>

namespace apiary::syntax {
namespace {

std::string label(const node& shown) {
  return shown.type ? fmt::format("<{}>", shown.name) : shown.name;
}

/// What follows `from` on its line, with a leading space.
std::string continuation(const node_graph& nodes, const node& from, int permission_level) {
  if (from.redirect)
    return " -> " + nodes[*from.redirect].name;
  if (const auto target = nodes.follow(from, permission_level))
    return *target == node_graph::root ? " ..." : " -> " + nodes[*target].name;
  const auto children = nodes.visible_children(from, permission_level);
  if (children.empty())
    return {};
  std::string choices;
  for (const node_id child : children)
    choices += (choices.empty() ? "" : "|") + label(nodes[child]);
  if (from.ends_for(permission_level))
    return fmt::format(" [{}]", choices);
  if (children.size() > 1)
    return fmt::format(" ({})", choices);
  return fmt::format(" {}{}", choices,
                     continuation(nodes, nodes[children.front()], permission_level));
}

} // namespace

std::vector<std::string> tree::usage(int permission_level, std::string_view command) const {
  const node* parent = &nodes_[node_graph::root];
  std::string prefix = "/";
  for (scanner in{command}; !in.at_end(); in.skip_whitespace()) {
    const auto literal = nodes_.find_literal(*parent, in.take_until_space());
    if (!literal || !nodes_.is_visible(*literal, permission_level))
      return {};
    parent = &nodes_.target(*literal);
    prefix += nodes_[*literal].name + ' ';
  }

  const bool may_end = parent->ends_for(permission_level);
  std::vector<std::string> lines;
  for (const node_id id : nodes_.visible_children(*parent, permission_level)) {
    const node& branch = nodes_[id];
    lines.push_back(prefix + (may_end ? fmt::format("[{}]", label(branch)) : label(branch))
                    + continuation(nodes_, branch, permission_level));
  }
  // Vanilla prints nothing for a command without branches, which looks like a failure.
  if (lines.empty() && may_end)
    lines.push_back(prefix.substr(0, prefix.size() - 1));
  return lines;
}

} // namespace apiary::syntax
