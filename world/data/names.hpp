#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace apiary {

/// The namespace of a name that states none.
inline constexpr std::string_view default_namespace = "minecraft:";

/// "stone" for "minecraft:stone". Any other namespace stays.
constexpr std::string_view short_name(std::string_view name) {
  return name.starts_with(default_namespace) ? name.substr(default_namespace.size()) : name;
}

/// "minecraft:stone" for "stone".
inline std::string full_name(std::string_view name) {
  const bool has_namespace = name.find(':') != std::string_view::npos;
  return std::string{has_namespace ? "" : default_namespace}.append(name);
}

/// Finds a row's id in a generated table, given the ids in the order of their names.
template <class Rows>
std::optional<std::uint16_t> find_row(const Rows& rows, std::span<const std::uint16_t> by_name,
                                      std::string_view name) {
  name = short_name(name);
  const auto found = std::partition_point(by_name.begin(), by_name.end(),
                                          [&](std::uint16_t id) { return rows[id].name < name; });
  if (found == by_name.end() || rows[*found].name != name)
    return std::nullopt;
  return *found;
}

} // namespace apiary
