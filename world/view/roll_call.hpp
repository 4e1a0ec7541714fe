#pragma once

#include "world/ecs/store.hpp"

#include <vector>

namespace apiary {

/// Finds who has come into a group of entities and who has gone, by their network ids. Few rows
/// change their places between two calls, and only those are looked for.
class roll_call {
public:
  struct changes {
    /// In the order of the tables and their rows.
    std::vector<std::int32_t> arrived;
    /// Sorted.
    std::vector<std::int32_t> left;
  };

  /// Since the last call, which may have been of another group.
  changes take(const ecs::group& present);

private:
  /// For each table, in the order of its rows.
  std::vector<std::vector<std::int32_t>> ids_;
};

} // namespace apiary
