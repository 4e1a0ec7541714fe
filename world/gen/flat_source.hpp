#pragma once

#include "world/gen/column_source.hpp"

namespace apiary {

/// The same layers everywhere. All of its columns share one set of sections.
class flat_source final : public column_source {
public:
  /// `layers` has one block for each y, from the bottom of the world.
  flat_source(build_height extent, std::span<const block_state> layers, std::uint16_t biome,
              bool has_sky = true);

  column_ptr generate(column_pos pos) const override;

private:
  column::header header_;
  std::vector<section_ptr> sections_;
};

} // namespace apiary
