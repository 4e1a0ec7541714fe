#include "world/ecs/schedule.hpp"

#include "world/base/occupation.hpp"

#include <algorithm>
#include <atomic>

namespace apiary::ecs {

bool schedule::visits(const data_set& signature) const {
  return std::ranges::any_of(
      queries_, [&](const data_set& wanted) { return (signature & wanted) == wanted; });
}

void schedule::run(store& entities, worker_pool& pool, std::size_t parallel_threshold) const {
  if (systems_.empty())
    return;
  ensure(graph_.order().size() == systems_.size(), "a schedule runs before it is built");
  const auto run_one = [&](std::size_t system, command_buffer& commands) {
    systems_[system]({entities, pool, graph_.info(system), commands});
  };

  command_buffer commands;
  if (pool.size() > 1 && entities.awake() >= parallel_threshold) {
    std::vector<command_buffer> buffers(systems_.size());
    run_in_parallel(pool, [&](std::size_t system) {
      const occupied note{graph_.info(system).label};
      run_one(system, buffers[system]);
    });
    for (const auto system : graph_.order())
      commands.append(buffers[system]);
  } else {
    const occupied note{graph_.info(graph_.order().front()).label};
    for (const auto system : graph_.order()) {
      note.turn_to(graph_.info(system).label);
      run_one(system, commands);
    }
  }
  commands.apply_in_key_order(entities);
}

void schedule::run_in_parallel(worker_pool& pool,
                               const std::function<void(std::size_t)>& run_one) const {
  // Each counter starts one too high, so that the first systems are released like all others.
  std::vector<std::atomic<std::size_t>> waits_for(systems_.size());
  for (const auto system : graph_.order()) {
    ++waits_for[system];
    for (const auto later : graph_.next_after(system))
      ++waits_for[later];
  }

  job_scope scope{pool};
  const std::function<void(std::size_t)> release = [&](std::size_t system) {
    if (--waits_for[system] > 0)
      return;
    scope.fork([&, system] {
      run_one(system);
      std::ranges::for_each(graph_.next_after(system), std::cref(release));
    });
  };
  std::ranges::for_each(graph_.order(), std::cref(release));
  scope.join();
}

} // namespace apiary::ecs
