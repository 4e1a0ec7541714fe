#include "world/ecs/command_buffer.hpp"

#include <algorithm>
#include <iterator>

namespace apiary::ecs {

void command_buffer::append(command_buffer& other) {
  std::ranges::move(other.changes_, std::back_inserter(changes_));
  other.changes_.clear();
}

void command_buffer::apply(store& entities) {
  for (const auto& [id, what] : changes_) {
    if (const auto* spawned = std::get_if<spawn_change>(&what)) {
      entities.spawn(id, spawned->components);
      continue;
    }
    const auto target = entities.find(id);
    if (!target)
      continue;
    if (const auto* added = std::get_if<add_change>(&what))
      entities.add(*target, added->components);
    else if (const auto* removed = std::get_if<remove_change>(&what))
      entities.remove(*target, removed->component);
    else
      entities.despawn(*target);
  }
  changes_.clear();
}

void command_buffer::apply_in_key_order(store& entities) {
  std::ranges::stable_sort(changes_, {}, &std::pair<uuid, change>::first);
  apply(entities);
}

void command_buffer::record(uuid id, change what) {
  changes_.emplace_back(id, std::move(what));
}

} // namespace apiary::ecs
