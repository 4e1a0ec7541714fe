#include "world/ecs/query.hpp"

namespace apiary::ecs {

void append_slices(std::vector<slice>& slices, table& rows, std::size_t limit) {
  const auto count = (rows.awake() + limit - 1) / limit;
  for (std::size_t part = 0; part < count; ++part)
    slices.push_back({&rows, rows.awake() * part / count, rows.awake() * (part + 1) / count});
}

} // namespace apiary::ecs
