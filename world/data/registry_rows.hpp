#pragma once

// Reads the registry entries that clients are sent, so that the server goes by the same values.

#include "protocol/nbt.hpp"
#include "world/data/names.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace apiary {

struct registry_row {
  /// Its network id.
  int id = 0;
  /// With its namespace.
  std::string_view name;
  nbt::value fields;

  /// Empty if the field is missing.
  std::string string(std::string_view field) const;
  /// Of any numeric type. Zero if the field is missing.
  double number(std::string_view field) const;
};

/// The entries of a synchronised registry, by id.
std::vector<registry_row> registry_rows(std::string_view registry);

/// Turns each of them into a struct.
template <class Convert>
auto convert_registry(std::string_view registry, Convert convert) {
  std::vector<std::invoke_result_t<Convert, const registry_row&>> converted;
  for (const registry_row& row : registry_rows(registry))
    converted.push_back(convert(row));
  return converted;
}

/// Null if none has the name. "minecraft:" is optional.
template <class Entry>
const Entry* find_by_name(std::span<const Entry> entries, std::string_view name) {
  const auto found = std::ranges::find(entries, full_name(name), &Entry::name);
  return found == entries.end() ? nullptr : &*found;
}

} // namespace apiary
