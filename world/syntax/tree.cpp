// Building the tree from patterns.

#include "world/syntax/tree.hpp"

#include "world/syntax/pattern.hpp"

#include <algorithm>
#include <span>

namespace apiary::syntax {
namespace {

constexpr int max_permission_level = 4;

using step_span = std::span<const pattern_step>;

bool may_end_before(step_span rest) {
  return rest.empty() || rest.front().optional;
}

/// Checks that `rest` can be inserted below `parent`.
result<> check_fit(const node_graph& nodes, const node& parent, step_span rest) {
  if (may_end_before(rest) && parent.end)
    return fail("another pattern already ends at '{}'", parent.name);
  if (rest.empty())
    return {};
  for (const auto& name : rest.front().names) {
    const auto child = nodes.find_child(parent, name);
    if (!child)
      continue;
    if (nodes[*child].redirect)
      return fail("'{}' is an alias of '{}'", name, nodes.target(*child).name);
    if (nodes[*child].type != rest.front().type)
      return fail("'{}' has a different type in another pattern", name);
    if (auto fit = check_fit(nodes, nodes[*child], rest.subspan(1)); !fit)
      return fit;
  }
  return {};
}

void insert(node_graph& nodes, node_id parent, step_span rest, node::ending end) {
  if (may_end_before(rest))
    nodes[parent].end = end;
  if (rest.empty())
    return;
  for (const auto& name : rest.front().names) {
    auto child = nodes.find_child(nodes[parent], name);
    if (!child)
      child = nodes.add_child(
          parent, {.name = name, .type = rest.front().type, .permission = end.permission});
    nodes[*child].permission = std::min(nodes[*child].permission, end.permission);
    insert(nodes, *child, rest.subspan(1), end);
  }
}

result<> add_form(node_graph& nodes, const command_form& form) {
  if (form.permission < 0 || form.permission > max_permission_level)
    return fail("the permission level must be from 0 to {}", max_permission_level);
  return parse_pattern(form.pattern).and_then([&](step_span steps) {
    return check_fit(nodes, nodes[node_graph::root], steps).map([&] {
      insert(nodes, node_graph::root, steps, {.id = form.id, .permission = form.permission});
    });
  });
}

} // namespace

result<> tree::add(const command_form& form) {
  if (const auto added = add_form(nodes_, form); !added)
    return fail("cannot add the command \"{}\": {}", form.pattern, added.error().message);
  return {};
}

result<> tree::alias(std::string_view name, std::string_view target) {
  const node& root = nodes_[node_graph::root];
  const auto command = nodes_.find_child(root, target);
  if (!is_valid_name(name))
    return fail("cannot add the alias '{}': it is not a valid name", name);
  if (nodes_.find_child(root, name))
    return fail("cannot add the alias '{}': the name is taken", name);
  if (!command)
    return fail("cannot add the alias '{}': there is no command '{}'", name, target);
  // An alias of an alias points at the command itself, so one hop always suffices.
  nodes_.add_child(node_graph::root, {.name = std::string{name},
                                      .redirect = nodes_[*command].redirect.value_or(*command)});
  return {};
}

} // namespace apiary::syntax
