#include "world/command/selecting.hpp"

#include "world/entity/player.hpp"

#include <algorithm>

namespace apiary {
namespace {

using pool = syntax::selector::pool;
using order = syntax::selector::order;

double distance_to(const command_source& source, ecs::row_ref entity) {
  return std::sqrt(length_squared(entity.get<position>().value - source.position));
}

bool passes(const syntax::selector& wanted, const command_source& source, ecs::row_ref entity) {
  const auto* state = entity.find<player>();
  return wanted.type.accepts(entity.get<identity>().type)
         && wanted.name.accepts(state != nullptr ? state->username : "")
         && (wanted.mode.empty() || (state != nullptr && wanted.mode.accepts(state->mode)))
         && (!wanted.distance || wanted.distance->contains(distance_to(source, entity)));
}

} // namespace

selection candidates_of(const syntax::selector& wanted, const command_source& source,
                        const roster& players) {
  selection candidates;
  if (wanted.candidates == pool::self) {
    if (source.player)
      candidates.entities = {*source.player};
  } else if (wanted.candidates == pool::named_player) {
    if (const auto* named = players.find(wanted.player_name))
      candidates.entities = {named->id};
  } else if (wanted.candidates == pool::by_uuid) {
    candidates.entities = {wanted.id};
  } else if (wanted.selects_only_players()) {
    for (const auto& member : players.online())
      candidates.entities.push_back(member.id);
  } else if (wanted.type.required) {
    candidates.entities_of_type = {*wanted.type.required};
  } else {
    candidates.all_entities = true;
  }
  return candidates;
}

std::vector<ecs::row_ref> select(const syntax::selector& wanted, const command_source& source,
                                 const roster& players, workspace& world) {
  std::vector<ecs::row_ref> found;
  const auto candidates = candidates_of(wanted, source, players);
  for (const auto id : candidates.entities)
    if (const auto entity = world.find(id))
      found.push_back(*entity);
  if (candidates.all_entities || !candidates.entities_of_type.empty())
    world.entities().for_each_row([&](ecs::row_ref entity) { found.push_back(entity); });
  std::erase_if(found, [&](ecs::row_ref entity) { return !passes(wanted, source, entity); });

  const auto now = world.now();
  const auto rank_of = [&](ecs::row_ref entity) {
    if (wanted.sort == order::random)
      return keyed_random{now.seed, now.tick, entity.id(), "selector"}.between(0, 1);
    if (wanted.sort == order::arbitrary)
      return 0.0;
    return distance_to(source, entity) * (wanted.sort == order::nearest ? 1 : -1);
  };
  std::ranges::sort(found, {},
                    [&](ecs::row_ref entity) { return std::pair{rank_of(entity), entity.id()}; });
  found.resize(std::min(found.size(), static_cast<std::size_t>(wanted.limit)));
  return found;
}

} // namespace apiary
