#include "world/command/context.hpp"

#include "world/command/selecting.hpp"
#include "world/entity/player.hpp"

namespace apiary {
namespace {

outcome<std::vector<ecs::row_ref>> select_some(const command_context& context,
                                               std::string_view argument, bool players_only) {
  const std::string kind = players_only ? "player" : "entity";
  const auto* given = context.line.find<syntax::selector>(argument);
  if (given == nullptr && !context.source.player)
    return refuse(tr("permissions.requires." + kind));

  const syntax::selector self{.candidates = syntax::selector::pool::self};
  auto found =
      select(given != nullptr ? *given : self, context.source, context.players, context.world);
  if (players_only)
    std::erase_if(found, [](ecs::row_ref entity) { return !entity.rows->has<player>(); });
  if (found.empty())
    return refuse(tr("argument.entity.notfound." + kind));
  return found;
}

} // namespace

outcome<std::vector<ecs::row_ref>> command_context::entities(std::string_view argument) const {
  return select_some(*this, argument, false);
}

outcome<std::vector<ecs::row_ref>> command_context::players_only(std::string_view argument) const {
  return select_some(*this, argument, true);
}

void command_context::reply(const text& message) const {
  if (source.player)
    players.tell(*players.find(*source.player), message);
  else
    players.tell_console(message);
}

void command_context::announce(const text& message) const {
  reply(message);
  const auto echo = tr("chat.type.admin", source.name, message).with_color("gray").with_italic();
  for (const auto& listener : players.online())
    if (listener.id != source.player && players.permission_of(listener.id) > 0)
      players.tell(listener, echo);
  if (source.player)
    players.tell_console(echo);
}

text display_name(ecs::row_ref entity) {
  if (const auto* state = entity.find<player>())
    return text::literal(state->username);
  return tr(fmt::format("entity.minecraft.{}", entity_type_name(entity.get<identity>().type)));
}

} // namespace apiary
