#include "protocol/clientbound_effects.hpp"
#include "world/base/box.hpp"
#include "world/base/grid.hpp"
#include "world/base/random.hpp"
#include "world/command/selecting.hpp"
#include "world/game/state/phrases.hpp"
#include "world/game/state/state.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace apiary::game {
namespace {

namespace cb = protocol::clientbound;

constexpr std::array<std::string_view, 11> sound_sources{"master",  "music",   "record",  "weather",
                                                         "block",   "hostile", "neutral", "player",
                                                         "ambient", "voice",   "ui"};

vec3 effect_position(const command_context& context) {
  return context.line.find<syntax::position>("pos") != nullptr
             ? context.resolve<syntax::position>("pos")
             : context.source.position;
}

/// The players of a selector argument, or else of `otherwise`, in the source's dimension.
outcome<std::vector<entity_ref>> players_here(const command_context& context,
                                              std::string_view argument,
                                              syntax::selector::pool otherwise) {
  auto found = context.line.find<syntax::selector>(argument) != nullptr
                   ? context.players(argument)
                   : select({.candidates = otherwise}, context.source, context.server);
  if (found)
    std::erase_if(*found, [&](entity_ref one) {
      return one.find<player>() == nullptr || &one.home() != &context.here();
    });
  return found;
}

/// Empty if the line names none, or `*`.
std::optional<cb::sound_source> sound_source_in(const command_context& context) {
  const auto& word = context.line.literals.back();
  if (std::ranges::count(sound_sources, word) == 0)
    return std::nullopt;
  return value_named<cb::sound_source>(sound_sources, word);
}

command_result play_sound(const command_context& context) {
  const auto targets = players_here(context, "targets", syntax::selector::pool::self);
  if (!targets)
    return failure_of(targets);
  auto& server = context.server;
  keyed_random random{server.book.options.seed, server.time, {0, server.draws}, "sound"};
  const cb::sound played{.name = context.line.get<syntax::identifier_input>("sound").id,
                         .source = sound_source_in(context).value_or(cb::sound_source::master),
                         .position = clamp_to_world(effect_position(context)),
                         .volume = argument_or(context, "volume", 1.0F),
                         .pitch = argument_or(context, "pitch", 1.0F),
                         .seed = static_cast<std::int64_t>(random.next())};
  const double range = 16.0 * std::max(played.volume, 1.0F);
  const auto least_volume = argument_or(context, "minVolume", 0.0F);

  std::vector<entity_ref> listeners;
  for (const auto target : *targets) {
    auto heard = played;
    const auto feet = target.get<position>().value;
    const auto way = played.position - feet;
    if (const double distance = std::sqrt(length_squared(way)); distance > range) {
      if (least_volume <= 0)
        continue;
      // From close by, but still from its direction.
      heard.position = feet + way * (2 / distance);
      heard.volume = least_volume;
    }
    send_to_player(context, target, heard);
    listeners.push_back(target);
  }
  if (listeners.empty())
    return refuse(tr("commands.playsound.failed"));
  ++server.draws;
  context.announce(
      listeners.size() == 1
          ? tr("commands.playsound.success.single", played.name, context.name_of(listeners.front()))
          : tr("commands.playsound.success.multiple", played.name, listeners.size()));
  return as_result(listeners.size());
}

command_result stop_sounds(const command_context& context) {
  return context.players("targets").map([&](const auto& targets) {
    cb::stop_sound packet{sound_source_in(context)};
    if (const auto* named = context.line.find<syntax::identifier_input>("sound"))
      packet.name = named->id;
    for (const auto target : targets)
      send_to_player(context, target, packet);

    auto feedback =
        tr(fmt::format("commands.stopsound.success.{}.{}", packet.source ? "source" : "sourceless",
                       packet.name ? "sound" : "any"));
    if (packet.name)
      feedback.arguments.push_back(text::literal(*packet.name));
    if (packet.source)
      feedback.arguments.push_back(text::literal(context.line.literals.back()));
    context.announce(feedback);
    return as_result(targets.size());
  });
}

vec3 particle_spread(const command_context& context) {
  return context.line.find<syntax::position>("delta") != nullptr
             ? context.resolve<syntax::position>("delta")
             : vec3{};
}

command_result show_particles(const command_context& context) {
  const auto viewers = players_here(context, "viewers", syntax::selector::pool::players);
  if (!viewers)
    return failure_of(viewers);
  const auto& kind = context.line.get<syntax::particle_input>("name");
  const cb::level_particles packet{.particle = kind.id,
                                   .options = kind.options,
                                   .position = effect_position(context),
                                   .spread = particle_spread(context),
                                   .speed = argument_or(context, "speed", 0.0F),
                                   .count = argument_or(context, "count", 0),
                                   .force = context.line.has_literal("force")};
  const double range = packet.force ? 512 : 32;
  std::int32_t shown = 0;
  for (const auto viewer : *viewers) {
    if (length_squared(viewer.get<position>().value - packet.position) >= range * range)
      continue;
    send_to_player(context, viewer, packet);
    ++shown;
  }
  if (shown == 0)
    return refuse(tr("commands.particle.failed"));
  context.announce(tr("commands.particle.success", kind.name));
  return shown;
}

} // namespace

void add_effect_commands(command_set& commands) {
  const auto sources = any_of_words(sound_sources);
  commands.define("playsound")
      .description("Plays a sound to players")
      .form("<sound:resource_location> [" + sources
                + "] [<targets:players>] [<pos:vec3>] [<volume:float(0)>] [<pitch:float(0,2)>] "
                  "[<minVolume:float(0,1)>]",
            play_sound);
  commands.define("stopsound")
      .description("Stops sounds that players hear")
      .form("<targets:players> [" + sources + "] [<sound:resource_location>]", stop_sounds)
      .form("<targets:players> * <sound:resource_location>", stop_sounds);
  commands.define("particle")
      .description("Shows particles to players nearby")
      .form("<name:particle> [<pos:vec3>]", show_particles)
      .form("<name:particle> <pos:vec3> <delta:exact_vec3> <speed:float(0)> <count:integer(0)> "
            "[force|normal] [<viewers:players>]",
            show_particles);
}

} // namespace apiary::game
