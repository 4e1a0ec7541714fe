#include "world/syntax/resources.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace apiary::syntax {
namespace {

/// Applies `name=value` to `state`. `seen` holds the names that came before.
parsed<block_state> read_property(scanner& in, std::string_view block, block_state state,
                                  std::vector<std::string>& seen) {
  const auto name_start = in.cursor();
  auto name = in.read_string();
  if (!name)
    return error_of(name);
  if (!property(state, *name))
    return error_at(name_start, "argument.block.property.unknown", {block, *name});
  if (std::ranges::count(seen, *name) > 0)
    return error_at(name_start, "argument.block.property.duplicate", {*name, block});
  seen.push_back(*name);

  in.skip_whitespace();
  if (!in.accept('='))
    return error_at(in.cursor(), "argument.block.property.novalue", {*name, block});
  in.skip_whitespace();

  const auto value_start = in.cursor();
  auto value = in.read_string();
  if (!value)
    return error_of(value);
  if (const auto changed = with_property(state, *name, *value))
    return *changed;
  return error_at(value_start, "argument.block.property.invalid", {block, *value, *name});
}

/// Reads what follows a `[`.
parsed<block_state> read_properties(scanner& in, std::string_view block, block_state state) {
  std::vector<std::string> seen;
  do {
    in.skip_whitespace();
    if (in.at_end() || in.peek() == ']')
      break;
    auto changed = read_property(in, block, state, seen);
    if (!changed)
      return changed;
    state = *changed;
    in.skip_whitespace();
  } while (in.accept(','));
  if (!in.accept(']'))
    return error_at(in.cursor(), "argument.block.property.unclosed");
  return state;
}

} // namespace

parsed<block_input> read_block(scanner& in) {
  const auto start = in.cursor();
  if (in.peek() == '#')
    return error_at(start, "argument.block.tag.disallowed");
  auto name = in.read_identifier();
  if (!name)
    return error_of(name);
  const auto block = find_block(*name);
  if (!block)
    return error_at(start, "argument.block.id.invalid", {*name});
  auto state = in.accept('[') ? read_properties(in, *name, *block) : *block;
  if (!state)
    return error_of(state);
  if (in.peek() == '{')
    return refusal_at(in.cursor(), "block entity data is not supported");
  return block_input{*state};
}

parsed<entity_type_input> read_entity_type(scanner& in) {
  auto name = in.read_identifier();
  if (!name)
    return error_of(name);
  if (const auto type = find_entity_type(*name))
    return entity_type_input{*type};
  return error_at(in.cursor(), "argument.resource.not_found", {*name, "minecraft:entity_type"});
}

} // namespace apiary::syntax
