#include "world/cell/tile_pass.hpp"

#include "world/base/occupation.hpp"
#include "world/cell/sleep.hpp"

#include <algorithm>

namespace apiary {

tile_pass::tile_pass(ecs::store& entities, const tile_map& tiles, const entity_pass& systems,
                     moment now, const globals& shared)
    : entities_{entities}, tiles_{tiles}, systems_{systems}, now_{now}, shared_{shared},
      duties_(tiles.capacity()) {
  for (auto* own : tiles.inhabited())
    plan(*own);
}

std::size_t tile_pass::run(worker_pool& pool, requests& out) {
  job_scope scope{pool};
  scope_ = &scope;
  for (auto& job : jobs_)
    release(job);
  for (auto* source : stale_grids_)
    scope.fork([this, source] { build_grids(*source); });
  scope.join();

  std::size_t visits = 0;
  for (auto& job : jobs_) {
    for (const auto& rows : job.slices)
      visits += rows.end - rows.begin;
    for (auto& output : job.outputs)
      out.append(output);
  }
  return visits;
}

void tile_pass::plan(tile& target) {
  const auto around = tiles_.around(target.pos);
  const bool is_at_risk = may_be_touched(target, around);
  const bool timer_due = !target.timers.empty() && target.timers.top().due <= now_.tick;
  if (target.entities->awake() == 0 && !timer_due && !is_at_risk)
    return;

  auto& job = jobs_.emplace_back();
  duties_[tiles_.index_of(target.pos)].job = &job;
  job.may_be_touched = is_at_risk;
  job.target = &target;
  int awaited = 1; // `run` releases this one, once it has a scope.
  for (auto* near : around) {
    if (near == nullptr || near->snapshot.grids_are_current())
      continue;
    ++awaited;
    if (!std::exchange(duties_[tiles_.index_of(near->pos)].builds_grids, true))
      stale_grids_.push_back(near);
  }
  job.grids_awaited = awaited;
}

void tile_pass::build_grids(tile& source) {
  source.snapshot.build_grids(source.pos);
  area<tile_pos>::around(source.pos, 1).within(tiles_.own_area()).for_each([&](tile_pos reader) {
    if (auto* job = duties_[tiles_.index_of(reader)].job)
      release(*job);
  });
}

void tile_pass::release(tile_job& job) {
  if (--job.grids_awaited == 0)
    scope_->fork([this, &job] { run_tile(job); });
}

void tile_pass::run_tile(tile_job& job) {
  auto& target = *job.target;
  const auto place = column_of(target.pos, 0);
  const occupied note{place};
  for (const auto& rows : target.entities->tables())
    rows->prefetch(0, rows->awake());
  const auto around = surroundings_of(target);
  wake_on_timers(entities_, target, now_.tick);
  if (job.may_be_touched)
    wake_on_touch(entities_, target, around);

  for (const auto& rows : target.entities->tables())
    ecs::append_slices(job.slices, *rows, rows_per_job);
  const bool crowded = target.entities->awake() > rows_per_job;
  job.outputs.resize(crowded ? job.slices.size() : 1);
  for (std::size_t part = 0; part < job.slices.size(); ++part) {
    if (crowded)
      scope_->fork([this, &job, part, around, place] {
        const occupied same{place};
        systems_.run(job.slices[part], around, now_, shared_, job.outputs[part]);
      });
    else
      systems_.run(job.slices[part], around, now_, shared_, job.outputs.front());
  }
}

surroundings tile_pass::surroundings_of(const tile& target) const {
  std::array<const tile_snapshot*, 9> snapshots{};
  std::ranges::transform(tiles_.around(target.pos), snapshots.begin(), [](const tile* near) {
    return near != nullptr ? &near->snapshot : nullptr;
  });
  return {target.pos, snapshots};
}

} // namespace apiary
