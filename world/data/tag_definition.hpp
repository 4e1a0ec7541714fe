#pragma once

#include "protocol/result.hpp"
#include "world/data/tags.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace apiary {

/// One value in a tag's list. Only the built-in pack has patterns and removals.
struct tag_value {
  enum class kind : std::uint8_t { entry, tag, pattern };

  kind refers_to = kind::entry;
  /// Without '#'. In a pattern, '*' stands for any text.
  std::string name;
  bool required = true;
  /// Takes its ids out of those that the list has gathered so far.
  bool removes = false;
  /// Where it is written, for error messages.
  std::string file;
};

/// One registry's tags as packs write them, by name with namespace.
using tag_definitions = std::map<std::string, std::vector<tag_value>>;

/// Turns names into ids and flattens nested tags. Fails on a cycle, and on a required value that
/// does not exist. `registry` has no namespace.
result<registry_tags> resolve_tags(std::string_view registry, const tag_definitions& definitions);

/// What the tags of one registry can list.
struct taggable_entries {
  /// By id.
  std::vector<std::string_view> names;
  std::function<std::optional<int>(std::string_view name)> find;
};

/// The same for entries that packs define, such as functions.
result<registry_tags> resolve_tags(std::string_view registry, const tag_definitions& definitions,
                                   const taggable_entries& entries);

} // namespace apiary
