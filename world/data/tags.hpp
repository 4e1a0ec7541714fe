#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace apiary {

/// A named set of one registry's entries, with nested tags flattened.
struct tag {
  /// With its namespace, without '#'.
  std::string name;
  /// In the pack's order, each once. A block tag lists block ids, not states.
  std::vector<std::int32_t> ids;

  bool contains(std::int32_t id) const { return std::ranges::find(ids, id) != ids.end(); }
};

struct registry_tags {
  /// With its namespace.
  std::string registry;
  /// Sorted by name.
  std::vector<tag> tags;
};

} // namespace apiary
