#include "world/block/block_phase.hpp"

#include <algorithm>

namespace apiary {

block_phase::block_phase(std::vector<block_work> work, const ecs::observers<work_site>& observers)
    : work_{std::move(work)}, observers_{observers} {
  std::ranges::stable_sort(work_, {},
                           [](const block_work& one) { return std::pair{one.rank, one.source}; });
}

selection block_phase::footprint() const {
  constexpr double margin = 6;
  selection near;
  for (const auto& one : work_) {
    near.entities.push_back(one.source);
    box::of(one.where).grown(margin).columns().for_each(
        [&](column_pos pos) { near.columns.push_back(pos); });
  }
  near.entities_in = near.columns;
  selection each_once;
  each_once.add(near);
  return each_once;
}

void block_phase::run(workspace& world, const globals& shared, requests& out) const {
  for (const auto& one : work_) {
    work_site site{world, one.source, shared, out};
    observers_.deliver(site, one.event);
  }
}

} // namespace apiary
