#pragma once

#include "protocol/item_stack.hpp"
#include "protocol/nbt.hpp"
#include "world/syntax/scanner.hpp"

namespace apiary::syntax {

/// The value of an `item_stack` argument.
struct item_input {
  /// Its count is one, also for air.
  item_stack stack;
};

/// Reads `stick` or `stick[damage=3,!lore]`.
parsed<item_input> read_item_input(scanner& in);

parsed<std::int32_t> read_item_id(scanner& in);
parsed<std::int32_t> read_component_type(scanner& in);
/// Reads SNBT, and gives its network form.
parsed<bytes> read_component_value(scanner& in, std::int32_t type);

/// `{id,count,components}`, or an empty compound for the empty stack.
nbt::value stack_to_nbt(const item_stack& stack);
result<item_stack> stack_from_nbt(const nbt::value& source);

/// How many fit into one slot, given the stack's components.
int stack_limit(const item_stack& stack);

} // namespace apiary::syntax
