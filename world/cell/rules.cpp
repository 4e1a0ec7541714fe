#include "world/cell/rules.hpp"

#include <algorithm>

namespace apiary {
namespace {

constexpr std::array per_tick_schedules{&rules::first,
                                        &rules::pre_update,
                                        &rules::fixed_pre_update,
                                        &rules::fixed_post_update,
                                        &rules::update,
                                        &rules::post_update,
                                        &rules::last};

/// State on a cell would make the result depend on the cell size.
result<> check_resources(const ecs::system_graph& systems) {
  for (std::size_t system = 0; system < systems.size(); ++system) {
    const auto& [name, uses] = std::tie(systems.info(system).name, systems.info(system).uses);
    for (ecs::data_id id = 0; id < ecs::max_data_types; ++id) {
      const bool allowed = !uses.writes[id] && id == ecs::resource_id<moment>();
      if ((uses.reads[id] || uses.writes[id]) && ecs::type_of(id).make_array == nullptr && !allowed)
        return fail("system {} uses the resource {}, but in a tick a system may only read {}", name,
                    ecs::type_of(id).name, moment::name);
    }
  }
  return {};
}

} // namespace

result<ecs::bundle> rules::make(entity_type type, vec3 feet, const nbt::value& data) const {
  auto entity = make_entity(type, feet);
  bool known = false;
  for (const auto& [outfitted, add] : outfitters_) {
    if (outfitted != type)
      continue;
    known = true;
    if (const auto added = add(entity, data); !added)
      return tl::unexpected{added.error()};
  }
  if (!known)
    return fail("this server has no behaviour for minecraft:{}", entity_type_name(type));
  return entity;
}

result<> rules::build() {
  if (!source)
    return fail("no plugin has given the dimension a source of columns");
  for (const auto member : per_tick_schedules) {
    auto& schedule = this->*member;
    if (auto built = schedule.build().and_then([&] { return check_resources(schedule.graph()); });
        !built)
      return built;
  }
  return startup.build().and_then([&] { return fixed_update.build(); });
}

bool rules::keeps_awake(const ecs::data_set& signature) const {
  return !options.entity_sleep || std::ranges::any_of(per_tick_schedules, [&](const auto member) {
    return (this->*member).visits(signature);
  });
}

result<std::unique_ptr<const rules>> make_rules(const world_options& options, const game_data& data,
                                                std::span<const dimension_plugin> plugins) {
  auto made = std::make_unique<rules>(options, data);
  for (const auto& plugin : plugins)
    plugin.build(*made);
  if (const auto built = made->build(); !built)
    return tl::unexpected{built.error()};
  return made;
}

} // namespace apiary
