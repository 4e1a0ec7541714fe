#include "world/plugin/cells/scene.hpp"

#include "world/plugin/cells/components.hpp"
#include "world/plugin/conversions.hpp"
#include "world/plugin/shared_state.hpp"

#include <apiary/cell.hpp>

namespace apiary::plugins {

void plugin_part::report(std::string_view what) const {
  faults.report(plugin, fmt::format("in {}, {}", role, what));
}

bool send_orders(batch& given, uuid speaker, requests& out) {
  if (given.list.empty())
    return false;
  out.lines.push_back({.rank = block_work::proposal,
                       .speaker = speaker,
                       .kind = line_kind::orders,
                       .message = encoded(given)});
  given.list.clear();
  given.failure.clear();
  return true;
}

} // namespace apiary::plugins

namespace apiary::api {

const std::string& scene::dimension() const {
  return scene_->part.dimension;
}

std::int64_t scene::tick() const {
  return scene_->tick;
}

bool scene::has_permission(uuid player, std::string_view permission) const {
  scene_->has_read_globals = true;
  const auto* all = scene_->shared.find<plugins::permissions>();
  return all != nullptr && all->allow(plugins::from_api(player), permission);
}

const void* scene::resource(std::string_view name,
                            std::shared_ptr<const void> (*unpack)(std::string_view)) const {
  scene_->has_read_globals = true;
  for (const auto& one : scene_->held)
    if (one.unpack == unpack && one.name == name)
      return one.value.get();

  const auto* all = scene_->shared.find<plugins::resources>();
  const auto* stored = all != nullptr ? all->find(dimension(), name) : nullptr;
  scene_->held.push_back({name, unpack, scene_->part.cache->unpacked(name, unpack, stored)});
  return scene_->held.back().value.get();
}

const void* scene::find(detail::component_id component) const {
  const auto id = plugins::accepted_id(component);
  const auto& row = scene_->entity;
  if (!id || !row || !row->rows->signature()[*id])
    return nullptr;
  return row->rows->foreign_values(*id).at(row->index);
}

} // namespace apiary::api
