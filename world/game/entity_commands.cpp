#include "world/base/trig.hpp"
#include "world/entity/player.hpp"
#include "world/game/summon_data.hpp"
#include "world/game/vanilla.hpp"

namespace apiary::game {
namespace {

/// Vanilla ignores a `Motion` faster than this along any axis.
constexpr double fastest_summoned = 10;

bool is_in_world(vec3 point) {
  return clamp_to_world(point) == point;
}

facing facing_along(float yaw, float pitch) {
  return {wrap_degrees(yaw), std::clamp(pitch, -90.0F, 90.0F), wrap_degrees(yaw)};
}

/// Feedback of the form `key.single` with a name, or `key.multiple` with a count.
template <class... Rest>
text about(const std::string& key, const std::vector<ecs::row_ref>& targets, const Rest&... rest) {
  return targets.size() == 1 ? tr(key + ".single", display_name(targets.front()), rest...)
                             : tr(key + ".multiple", targets.size(), rest...);
}

outcome<> teleport_to_entity(const command_context& context) {
  const auto destination = context.entities("destination");
  const auto targets = context.entities("targets");
  if (!targets || !destination)
    return refuse(!targets ? targets.error() : destination.error());
  const auto feet = destination->front().get<position>().value;
  const auto look = destination->front().get<facing>();
  for (const auto target : *targets) {
    teleport(target, feet);
    target.get<facing>() = look;
  }
  context.announce(
      about("commands.teleport.success.entity", *targets, display_name(destination->front())));
  return {};
}

outcome<> teleport_to_location(const command_context& context) {
  const auto targets = context.entities("targets");
  if (!targets)
    return refuse(targets.error());
  const auto feet = context.resolve<syntax::position>("location");
  if (!is_in_world(feet))
    return refuse(tr("commands.teleport.invalidPosition"));
  for (const auto target : *targets) {
    teleport(target, feet);
    if (context.line.find<syntax::rotation>("rotation") != nullptr) {
      const auto [yaw, pitch] = context.resolve<syntax::rotation>("rotation");
      target.get<facing>() = facing_along(yaw, pitch);
    }
  }
  const auto fixed = [](double value) { return fmt::format("{:.6f}", value); };
  context.announce(about("commands.teleport.success.location", *targets, fixed(feet.x),
                         fixed(feet.y), fixed(feet.z)));
  return {};
}

/// The numbers of a list of exactly `Size`, each no larger than `limit`. Otherwise zeros.
template <std::size_t Size>
std::array<double, Size> numbers_in(const nbt::value& data, std::string_view name, double limit) {
  std::array<double, Size> numbers{};
  const auto* field = data.find(name);
  const auto* list = field != nullptr ? field->as<nbt::list>() : nullptr;
  for (std::size_t index = 0; list != nullptr && list->size() == Size && index < Size; ++index)
    if (const double number = number_in(&(*list)[index]).value_or(0); std::abs(number) <= limit)
      numbers[index] = number;
  return numbers;
}

outcome<> summon(const command_context& context) {
  const bool has_position = context.line.find<syntax::position>("pos") != nullptr;
  const auto feet =
      has_position ? context.resolve<syntax::position>("pos") : context.source.position;
  if (!is_in_world(feet))
    return refuse(tr("commands.summon.invalidPosition"));
  const auto* given = context.line.find<nbt::compound>("nbt");
  const nbt::value data{given != nullptr ? *given : nbt::compound{}};
  auto entity =
      context.laws.make(context.line.get<syntax::entity_type_input>("entity").type, feet, data);
  if (!entity)
    return refuse(
        tr("commands.summon.failed").append(text::literal(": " + entity.error().message)));

  const auto [x, y, z] = numbers_in<3>(data, "Motion", fastest_summoned);
  const auto [yaw, pitch] = numbers_in<2>(data, "Rotation", 1e6);
  entity->set(motion{{x, y, z}}, facing_along(static_cast<float>(yaw), static_cast<float>(pitch)));
  context.announce(tr("commands.summon.success", display_name(context.world.spawn(*entity))));
  return {};
}

outcome<> kill_targets(const command_context& context) {
  const auto targets = context.entities("targets");
  if (!targets)
    return refuse(targets.error());
  context.announce(about("commands.kill.success", *targets));
  std::vector<ecs::entity> removed;
  for (const auto target : *targets) {
    // Players have no health to lose, so they start again from the spawn.
    if (target.rows->has<player>())
      teleport(target, context.laws.spawn);
    else
      removed.push_back(target.handle());
  }
  for (const auto entity : removed)
    context.world.entities().despawn(entity);
  return {};
}

outcome<> set_game_mode(const command_context& context) {
  const auto targets = context.players_only("target");
  if (!targets)
    return refuse(targets.error());
  const auto mode = context.line.get<game_mode>("gamemode");
  const auto mode_name = tr(fmt::format("gameMode.{}", name_of(mode)));
  for (const auto target : *targets) {
    auto& state = target.get<player>();
    if (state.mode == mode)
      continue;
    state.set_mode(mode);
    context.players.set_mode(target.id(), mode);
    if (target.id() == context.source.player) {
      context.announce(tr("commands.gamemode.success.self", mode_name));
      continue;
    }
    context.players.tell(*context.players.find(target.id()), tr("gameMode.changed", mode_name));
    context.announce(tr("commands.gamemode.success.other", state.username, mode_name));
  }
  return {};
}

} // namespace

void add_entity_commands(command_set& commands) {
  const auto add = [&](std::vector<std::string_view> patterns, auto run) {
    commands.add({std::move(patterns), 2, run, /*uses_source=*/true, /*relocates=*/true});
  };
  add({"teleport <location:vec3>"}, teleport_to_location);
  add({"teleport <destination:entity>"}, teleport_to_entity);
  add({"teleport <targets:entities> <location:vec3> [<rotation:rotation>]"}, teleport_to_location);
  add({"teleport <targets:entities> <destination:entity>"}, teleport_to_entity);
  commands.alias("tp", "teleport");
  add({"kill [<targets:entities>]"}, kill_targets);
  commands.add({.patterns = {"summon <entity:entity_type> [<pos:vec3>] [<nbt:nbt_compound>]"},
                .permission = 2,
                .run = summon,
                .relocates = true});
  commands.add({.patterns = {"gamemode <gamemode:gamemode> [<target:players>]"},
                .permission = 2,
                .run = set_game_mode,
                .uses_source = true});
}

} // namespace apiary::game
