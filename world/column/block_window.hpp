#pragma once

#include "world/base/grid.hpp"
#include "world/column/column.hpp"

namespace apiary {

/// The columns of a tile and of the eight around it.
class block_window {
public:
  explicit block_window(tile_pos centre) : origin_{column_of({centre.x - 1, centre.z - 1}, 0)} {}

  /// The column must outlive the window.
  void add(const column& blocks) { add(blocks.pos(), &blocks); }
  /// The same without reading the column, which may be null.
  void add(column_pos pos, const column* blocks) { columns_[index_of(pos)] = blocks; }

  /// Null for a column that is not loaded, or outside the window.
  const column* find(column_pos pos) const { return columns_[index_of(pos)]; }

  block_state block_at(block_pos pos) const {
    const auto* blocks = find(column_of(pos));
    return blocks != nullptr ? blocks->block_at(pos) : unloaded;
  }

  /// Whether `test` holds for a section that has any of the blocks from `low` to `high`.
  template <class Test>
  bool any_section_in(block_pos low, block_pos high, Test&& test) const {
    for (int z = low.z >> 4; z <= high.z >> 4; ++z)
      for (int x = low.x >> 4; x <= high.x >> 4; ++x)
        if (const auto* near = find({x, z}))
          for (int y = low.y & ~15; y <= high.y; y += 16)
            if (const auto* part = near->section_at(y); part != nullptr && test(*part))
              return true;
    return false;
  }

private:
  static constexpr unsigned side = 6;
  static constexpr unsigned outside = side * side;

  unsigned index_of(column_pos pos) const {
    const auto x = static_cast<unsigned>(pos.x - origin_.x);
    const auto z = static_cast<unsigned>(pos.z - origin_.z);
    return x < side && z < side ? z * side + x : outside;
  }

  column_pos origin_;
  std::array<const column*, outside + 1> columns_{};
};

} // namespace apiary
