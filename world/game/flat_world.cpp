#include "world/game/vanilla.hpp"
#include "world/gen/flat_source.hpp"

namespace apiary::game {
namespace {

/// In columns that tick. Two more around them are loaded.
constexpr int spawn_area_radius = 2;

void build_flat_world(rules& laws) {
  const auto dirt = *find_block("dirt");
  const std::array layers{*find_block("bedrock"), dirt, dirt, *find_block("grass_block")};
  const auto plains = static_cast<std::uint16_t>(*laws.data.id_of("worldgen/biome", "plains"));
  laws.source = std::make_unique<flat_source>(laws.extent, layers, plains);
  laws.spawn = {0.5, laws.extent.min_y + static_cast<double>(layers.size()), 0.5};

  laws.startup.add("generate_spawn_area", [&laws](workspace& world) {
    area<column_pos>::around(column_of(laws.spawn), spawn_area_radius)
        .for_each([&](column_pos column) { world.anchor(column); });
  });
}

} // namespace

dimension_plugin flat_world() {
  return {"apiary:flat_world", build_flat_world};
}

} // namespace apiary::game
