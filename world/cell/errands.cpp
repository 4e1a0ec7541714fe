#include "world/cell/errands.hpp"

#include "world/cell/sleep.hpp"
#include "world/cell/territory.hpp"

#include <algorithm>

namespace apiary {
namespace {

struct errand_header {
  static constexpr std::size_t encoded_size = sizeof(uuid) + sizeof(std::uint32_t);

  uuid target;
  std::uint32_t event_size = 0;
};

/// Views look only at those who are awake at the frame's end, unless their tile says otherwise.
void bring_to_notice(territory& land, ecs::entity changed) {
  const auto row = land.entities().row(changed);
  // One that has been moved out of the cell will be handed over.
  if (auto* home = land.tiles().find_loaded(column_of(row.get<position>().value)))
    land.tiles().restamp(*home);
  if (row.get<lifetime>().running) {
    rouse(land.entities(), changed);
    return;
  }
  land.entities().move_to(changed, row.rows->owner());
  land.entities().put_to_sleep(changed);
}

} // namespace

void add_errand(bytes& list, uuid target, byte_view event) {
  encode(list, errand_header{target, static_cast<std::uint32_t>(event.size())});
  list.insert(list.end(), event.begin(), event.end());
}

bool run_errands(territory& land, byte_view list, std::span<const column_pos> lapsed) {
  auto& entities = land.entities();
  const auto is_loaded = [&](ecs::entity one) {
    return lapsed.empty()
           || !std::ranges::binary_search(lapsed,
                                          column_of(entities.row(one).get<position>().value));
  };
  bool any_changed = false;
  while (!list.empty()) {
    const auto [id, size] = decoder{list}.read<errand_header>();
    ensure(errand_header::encoded_size + size <= list.size(), "a list of errands is cut short");
    const auto event = list.subspan(errand_header::encoded_size, size);
    list = list.subspan(errand_header::encoded_size + size);

    const auto held = entities.find(id);
    if (!held || !is_loaded(*held))
      continue;
    lone_entity target{entities, *held, land.now().tick};
    land.laws().lone_events.deliver(target, event);
    if (target.changed() && target.exists())
      bring_to_notice(land, *held);
    any_changed = any_changed || target.changed();
  }
  return any_changed;
}

} // namespace apiary
