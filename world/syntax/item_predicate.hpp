#pragma once

#include "protocol/item_stack.hpp"
#include "world/data/game_data.hpp"
#include "world/syntax/number_range.hpp"

namespace apiary::syntax {

/// One test in an item predicate's brackets.
struct item_test {
  bool negated = false;
  /// For `count`. The rest is unused then.
  std::optional<number_range> count;
  /// Without `value` and `pattern`, the component need only be present.
  std::int32_t component = 0;
  std::optional<bytes> value;
  std::optional<nbt::value> pattern;
};

/// The value of an `item_predicate` argument. With neither item nor tag, it is `*`.
struct item_predicate {
  std::optional<std::int32_t> item;
  std::string tag_name;
  /// In each group, which commas separate, one test must pass.
  std::vector<std::vector<item_test>> groups;

  /// The empty stack counts as air, but `*` does not match it. An unknown tag matches nothing.
  bool matches(const item_stack& stack, const game_data& data) const;
};

parsed<item_predicate> read_item_predicate(scanner& in);

} // namespace apiary::syntax
