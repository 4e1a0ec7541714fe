#pragma once

#include "world/syntax/selector.hpp"

namespace apiary::syntax {

/// Reads what follows the `[` of a selector.
parsed<void> read_selector_options(scanner& in, selector& into);

/// `names` are in the order of the enumerators.
template <class Enum>
std::optional<Enum> find_named(const auto& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

} // namespace apiary::syntax
