#include "world/entity/entity_pass.hpp"

namespace apiary {

void entity_pass::run(ecs::slice part, const surroundings& around, moment now,
                      const globals& shared, requests& out) const {
  for (auto& row : std::span{part.rows->values<alarm>() + part.begin, part.end - part.begin})
    row.rest_until = rest::indefinitely().until_age;
  for (const auto system : graph_.order())
    if (const auto& [wanted, run_slice] = systems_[system]; part.rows->has_all(wanted))
      run_slice(part, around, {now, shared, out, &graph_.info(system)});
}

} // namespace apiary
