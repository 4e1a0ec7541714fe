#pragma once

#include "world/column/column.hpp"

namespace apiary {

/// Makes the columns that nobody has edited yet. The same position always gives the same blocks.
class column_source {
public:
  virtual ~column_source() = default;
  virtual column_ptr generate(column_pos pos) const = 0;
};

} // namespace apiary
