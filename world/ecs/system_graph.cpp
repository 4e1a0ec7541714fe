#include "world/ecs/system_graph.hpp"

#include "protocol/assert.hpp"
#include "world/base/occupation.hpp"

#include <algorithm>
#include <functional>

namespace apiary::ecs {
namespace {

bool holds(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

std::string names_of(const data_set& set) {
  std::vector<std::string_view> names;
  for (data_id id = 0; id < max_data_types; ++id)
    if (set[id])
      names.push_back(type_of(id).name);
  std::ranges::sort(names);
  return fmt::format("{}", fmt::join(names, ", "));
}

} // namespace

void access::undeclared(std::string_view system, std::string_view verb, data_id id) {
  broken_invariant(
      fmt::format("system {} {} {} without declaring it", system, verb, type_of(id).name));
}

system_info& system_info::in_set(std::string set) {
  sets.push_back(std::move(set));
  return *this;
}

system_info& system_info::after(std::string set) {
  runs_after.push_back(std::move(set));
  return *this;
}

system_info& system_info::before(std::string set) {
  runs_before.push_back(std::move(set));
  return *this;
}

system_info& system_graph::add(std::string name, const access& uses) {
  const auto* label = lasting_name(name);
  return *systems_.emplace_back(std::make_unique<system_info>(
      system_info{.name = std::move(name), .uses = uses, .label = label}));
}

void system_graph::chain(std::vector<std::string> sets) {
  // Each plugin names the chain that it needs, so most come many times.
  if (std::ranges::find(chains_, sets) == chains_.end())
    chains_.push_back(std::move(sets));
}

result<> system_graph::build() {
  precedes_.assign(size(), std::vector<bool>(size()));
  if (auto collected = collect_constraints(); !collected)
    return collected;
  for (std::size_t via = 0; via < size(); ++via)
    for (auto& row : precedes_)
      for (std::size_t last = 0; row[via] && last < size(); ++last)
        row[last] = row[last] || precedes_[via][last];
  for (std::size_t system = 0; system < size(); ++system)
    if (precedes(system, system))
      return fail("{}: system {} is ordered after itself", schedule_, info(system).name);

  // In the order added, except that each is preceded by all that it waits for.
  order_.clear();
  std::vector<bool> placed(size());
  const std::function<void(std::size_t)> place = [&](std::size_t system) {
    if (placed[system])
      return;
    placed[system] = true;
    for (std::size_t earlier = 0; earlier < size(); ++earlier)
      if (precedes(earlier, system))
        place(earlier);
    order_.push_back(system);
  };
  for (std::size_t system = 0; system < size(); ++system)
    place(system);
  find_next();
  return check_conflicts();
}

void system_graph::find_next() {
  next_.assign(size(), {});
  for (std::size_t system = 0; system < size(); ++system) {
    auto& next = next_[system];
    // In this order, whatever is in between has been seen before.
    for (const auto later : order_)
      if (precedes(system, later)
          && std::ranges::none_of(next, [&](std::size_t via) { return precedes(via, later); }))
        next.push_back(later);
  }
}

std::vector<std::size_t> system_graph::members(const std::string& set) const {
  std::vector<std::size_t> found;
  for (std::size_t system = 0; system < size(); ++system)
    if (info(system).name == set || holds(info(system).sets, set))
      found.push_back(system);
  return found;
}

bool system_graph::known(const std::string& set) const {
  return !members(set).empty()
         || std::ranges::any_of(chains_, [&](const auto& sets) { return holds(sets, set); });
}

void system_graph::require(const std::string& first, const std::string& second) {
  for (const auto earlier : members(first))
    for (const auto later : members(second))
      precedes_[earlier][later] = true;
}

/// What follows a set follows all that precedes it in its chain, even if the set itself is empty.
void system_graph::require_along_chains(const system_info& system) {
  for (const auto& sets : chains_) {
    for (std::size_t first = 0; first < sets.size(); ++first) {
      for (auto second = first; second < sets.size(); ++second) {
        if (holds(system.runs_after, sets[second]))
          require(sets[first], system.name);
        if (!holds(system.runs_before, sets[first]))
          continue;
        require(system.name, sets[second]);
        for (const auto& other : systems_)
          if (holds(other->runs_after, sets[second]))
            require(system.name, other->name);
      }
    }
  }
}

result<> system_graph::collect_constraints() {
  for (const auto& sets : chains_)
    for (std::size_t first = 0; first < sets.size(); ++first)
      for (auto second = first + 1; second < sets.size(); ++second)
        require(sets[first], sets[second]);
  for (const auto& held : systems_) {
    const auto& system = *held;
    if (members(system.name).size() > 1)
      return fail("{}: the name {} is taken by another system or a set", schedule_, system.name);
    for (const auto* sets : {&system.runs_after, &system.runs_before})
      for (const auto& set : *sets)
        if (!known(set))
          return fail("{}: system {} is ordered against {}, which is neither a system nor a set",
                      schedule_, system.name, set);
    for (const auto& set : system.runs_after)
      require(set, system.name);
    for (const auto& set : system.runs_before)
      require(system.name, set);
    require_along_chains(system);
  }
  return {};
}

result<> system_graph::check_conflicts() const {
  for (std::size_t first = 0; first < size(); ++first) {
    for (auto second = first + 1; second < size(); ++second) {
      const auto& one = info(first).uses;
      const auto& other = info(second).uses;
      const auto disputed =
          (one.writes & (other.reads | other.writes)) | (other.writes & one.reads);
      if (disputed.any() && !precedes(first, second) && !precedes(second, first))
        return fail("{}: systems {} and {} conflict over {} and have no order; give them one with "
                    "before(), after() or sets",
                    schedule_, info(first).name, info(second).name, names_of(disputed));
    }
  }
  return {};
}

} // namespace apiary::ecs
