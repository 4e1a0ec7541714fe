#pragma once

#include "world/base/jobs.hpp"
#include "world/column/column.hpp"

#include <optional>
#include <span>
#include <vector>

namespace apiary {

/// Makes the columns that nobody has edited yet. The same position always gives the same blocks,
/// on any thread.
class column_source {
public:
  virtual ~column_source() = default;

  virtual column_ptr generate(column_pos pos) const = 0;
  /// In the order asked for. A source whose columns take long shares them out.
  virtual std::vector<column_ptr> generate_all(std::span<const column_pos> wanted,
                                               worker_pool& pool) const;

  /// Frees what it has kept to make the next columns sooner.
  virtual void drop_caches() const {}

  /// If so, the columns that players come to see are made beside the tick, and land later.
  virtual bool is_slow() const { return false; }
  /// Empty for land that clients are to treat as flat.
  virtual std::optional<int> sea_level() const { return std::nullopt; }
};

} // namespace apiary
