#pragma once

#include "protocol/result.hpp"
#include "world/data/blocks.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace apiary {

struct flat_layers {
  /// One block for each y, from the bottom of the world. No more than the overworld is high.
  std::vector<block_state> layers;
  std::uint16_t biome = 0;
};

/// Reads the property `generator-settings` of a flat world. What it leaves out is as in a classic
/// flat world: bedrock, two of dirt and grass, in plains. Structures and features are ignored.
result<flat_layers> parse_generator_settings(std::string_view json);

} // namespace apiary
