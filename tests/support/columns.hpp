#pragma once

#include "world/column/column.hpp"

namespace apiary::test {

inline block_state block_named(std::string_view name) {
  return find_block(name).value();
}

/// Stone from y = -16 up to the ground at y = 0, and air from there to y = 48.
inline column_ptr flat_column(column_pos pos) {
  static const auto stone = section::filled_with(block_named("stone"));
  const auto sky = section::filled_with(air);
  return std::make_shared<column>(column::header{pos, {-16, 64}},
                                  std::vector{stone, sky, sky, sky});
}

} // namespace apiary::test
