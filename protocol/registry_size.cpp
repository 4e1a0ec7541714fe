#include "protocol/registry_size.hpp"

#include "protocol/assert.hpp"

#include <schemas/game_tables.hpp>

#include <array>
#include <utility>

namespace apiary::protocol {
namespace {

/// Registries that are built into the client and have no generated table.
constexpr std::array<std::pair<std::string_view, std::size_t>, 3> built_in_sizes{
    {{"mob_effect", 40}, {"potion", 46}, {"villager_type", 7}}};

} // namespace

std::size_t registry_size(std::string_view name) {
  if (name == "item")
    return tables::items.size();
  for (const auto& [built_in, size] : built_in_sizes)
    if (built_in == name)
      return size;
  for (const tables::registry& registry : tables::registries)
    if (registry.name.substr(registry.name.find(':') + 1) == name)
      return registry.entries.size();
  broken_invariant("a registry that the protocol names exists");
}

} // namespace apiary::protocol
