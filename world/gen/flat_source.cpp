#include "world/gen/flat_source.hpp"

namespace apiary {

flat_source::flat_source(build_height extent, std::span<const block_state> layers,
                         std::uint16_t biome, bool has_sky)
    : header_{.extent = extent, .biome = biome, .has_sky = has_sky},
      sections_(extent.sections(), section::filled_with(air)) {
  for (std::size_t index = 0; index < sections_.size() && index * 16 < layers.size(); ++index) {
    section_states states;
    for (std::size_t block = 0; block < states.size(); ++block) {
      const auto layer = index * 16 + block / 256;
      states[block] = layer < layers.size() ? layers[layer] : air;
    }
    sections_[index] = std::make_shared<section>(states);
  }
}

column_ptr flat_source::generate(column_pos pos) const {
  auto about = header_;
  about.pos = pos;
  return std::make_shared<column>(about, sections_);
}

} // namespace apiary
