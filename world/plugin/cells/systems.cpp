#include "world/plugin/cells/systems.hpp"

#include "world/base/jobs.hpp"
#include "world/game/rules/plugins.hpp"
#include "world/plugin/cells/components.hpp"
#include "world/plugin/cells/self.hpp"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

namespace apiary::plugins {

namespace {

/// In the order of `api::stage`.
constexpr std::array schedules_of_stages{&rules::first,
                                         &rules::pre_update,
                                         &rules::fixed_pre_update,
                                         &rules::fixed_post_update,
                                         &rules::update,
                                         &rules::post_update,
                                         &rules::last};
static_assert(schedules_of_stages.size() == static_cast<std::size_t>(api::stage::last) + 1);

constexpr std::array<std::string_view, 6> sets_of_the_game{
    game::sets::think,        game::sets::push,  game::sets::move_mobs,
    game::sets::move_objects, game::sets::react, game::sets::clean_up};

/// The components that a system takes.
struct system_parameters {
  std::vector<ecs::data_id> ids;
  ecs::access uses;

  static system_parameters of(const std::vector<api::detail::access>& declared,
                              const dimension_state& built) {
    system_parameters made;
    for (const auto& [component, writes] : declared) {
      if (const auto id = accepted_id(component)) {
        made.ids.push_back(*id);
        (writes ? made.uses.writes : made.uses.reads).set(*id);
      } else {
        built.note_mistake(refusal_of(component));
      }
    }
    return made;
  }

  ecs::data_set all() const { return uses.reads | uses.writes; }

  /// Each starts at the slice's first row.
  absl::InlinedVector<void*, 8> arrays_of(ecs::slice part) const {
    absl::InlinedVector<void*, 8> arrays;
    for (const auto id : ids)
      arrays.push_back(foreign_array::of(part.rows->foreign_values(id)).at(part.begin));
    return arrays;
  }
};

struct entity_runner {
  plugin_part part;
  system_parameters parameters;
  api::detail::entity_system run;

  void operator()(ecs::slice some, const surroundings& around, const subject::job& job) const {
    const auto arrays = parameters.arrays_of(some);
    auto* alarms = some.rows->values<alarm>();
    self_state turns{part, job};
    for (auto row = some.begin; row < some.end; ++row) {
      const auto until_age = turns.take_turn({some.rows, row}, &around, [&](api::self& entity) {
        return run(entity, arrays.data(), row - some.begin);
      });
      alarms[row].rest_until = std::min(alarms[row].rest_until, until_age);
    }
  }
};

struct loop_runner {
  plugin_part part;
  system_parameters parameters;
  api::detail::loop_system run;

  void operator()(const ecs::system_context& context) const {
    const auto wanted = parameters.all();
    std::vector<ecs::slice> slices;
    std::size_t rows = 0;
    context.entities.for_each_table([&](ecs::table& one) {
      if (one.has_all(wanted)) {
        ecs::append_slices(slices, one, ecs::max_slice_rows);
        rows += one.awake();
      }
    });

    // Most tables are far too small to be a job of their own.
    constexpr std::size_t jobs_per_thread = 4;
    const auto threads = context.pool.size();
    const auto jobs = std::min(rows / ecs::max_slice_rows, jobs_per_thread * threads);
    if (threads == 1 || jobs < 2) {
      run_on(slices);
      return;
    }
    parallel_for(context.pool, jobs, [&](std::size_t job) {
      const auto first = job * slices.size() / jobs;
      run_on(std::span{slices}.subspan(first, (job + 1) * slices.size() / jobs - first));
    });
  }

  void run_on(std::span<const ecs::slice> slices) const {
    for (const auto& some : slices)
      if (const auto thrown = run(parameters.arrays_of(some).data(), some.end - some.begin))
        part.report(thrown);
  }
};

/// Plugins need not know each other's names, and so the engine has each system under one that is
/// unique. The plugin's own name for it is a set.
std::string unique_name(const dimension_state& built, system_stage stage, const std::string& name) {
  const auto is_namesake = [&](const system_state& other) {
    return other.stage == stage && other.name == name;
  };
  if (std::ranges::any_of(built.systems, is_namesake))
    built.note_mistake(fmt::format("it has two systems called {}", name));
  if (std::ranges::count(sets_of_the_game, name) > 0)
    built.note_mistake(fmt::format("its system {} has the name of one of the game's sets", name));
  const int copy = built.common.copies.at(built.plugin);
  return fmt::format("{} of {}{}", name, built.plugin, copy > 1 ? fmt::format(" #{}", copy) : "");
}

api::system_order enlist(dimension_state& built, ecs::system_info& info, system_stage stage,
                         std::string name) {
  info.in_set(name);
  return api::system_order{built.systems.emplace_back(system_state{info, stage, std::move(name)})};
}

} // namespace

void order_the_unordered(dimension_state& built) {
  for (auto& system : built.systems) {
    if (system.is_ordered)
      continue;
    const auto last = std::exchange(built.common.last_unordered[system.stage], system.info.name);
    if (!last.empty())
      system.info.after(last);
  }
}

} // namespace apiary::plugins

namespace apiary::api {

system_order& system_order::in_set(std::string set) {
  system_->info.in_set(std::move(set));
  system_->is_ordered = true;
  return *this;
}

system_order& system_order::after(std::string name) {
  system_->info.after(std::move(name));
  system_->is_ordered = true;
  return *this;
}

system_order& system_order::before(std::string name) {
  system_->info.before(std::move(name));
  system_->is_ordered = true;
  return *this;
}

void dimension::chain(const std::vector<std::string>& sets) {
  dimension_->laws.fixed_update.chain(sets);
  for (const auto schedule : plugins::schedules_of_stages)
    (dimension_->laws.*schedule).chain(sets);
}

system_order dimension::add_entity_system(std::string name, const std::vector<detail::access>& uses,
                                          detail::entity_system run) {
  auto& built = *dimension_;
  const auto taken = plugins::system_parameters::of(uses, built);
  game::order_entity_sets(built.laws);
  auto& info = built.laws.fixed_update.add(
      plugins::unique_name(built, std::nullopt, name), taken.uses, taken.all(),
      plugins::entity_runner{built.part("the system " + name), taken, std::move(run)});
  return plugins::enlist(built, info, std::nullopt, std::move(name));
}

system_order dimension::add_loop(stage when, std::string name,
                                 const std::vector<detail::access>& uses, detail::loop_system run) {
  auto& built = *dimension_;
  const auto taken = plugins::system_parameters::of(uses, built);
  auto& schedule = built.laws.*plugins::schedules_of_stages.at(static_cast<std::size_t>(when));
  auto& info =
      schedule.add(plugins::unique_name(built, when, name), taken.uses, taken.all(),
                   plugins::loop_runner{built.part("the system " + name), taken, std::move(run)});
  return plugins::enlist(built, info, when, std::move(name));
}

void dimension::add_observer(std::string_view event,
                             std::function<void(self&, std::string_view)> run) {
  dimension_->laws.entity_events.on<plugins::plugin_signal>(
      [part = dimension_->part(fmt::format("an observer of {}", event)), event = std::string{event},
       run = std::move(run)](const subject& target, const plugins::plugin_signal& signal) {
        if (signal.event != event)
          return;
        plugins::self_state{part, target.context()}.take_turn(target.row(), nullptr,
                                                              [&](self& observed) {
                                                                run(observed, signal.value);
                                                                return rest::none();
                                                              });
      });
}

} // namespace apiary::api
