#include "world/entity/player.hpp"
#include "world/game/vanilla.hpp"

#include <algorithm>

namespace apiary::game {
namespace {

outcome<> say(const command_context& context) {
  context.players.tell_everyone(
      tr("chat.type.announcement", context.source.name, context.line.get<std::string>("message")));
  return {};
}

outcome<> list(const command_context& context) {
  std::vector<std::string> names;
  for (const auto& member : context.players.online())
    names.push_back(context.line.has_literal("uuids")
                        ? fmt::format("{} ({})", member.name, to_string(member.id))
                        : member.name);
  context.reply(tr("commands.list.players", names.size(), context.laws.options.max_players,
                   fmt::format("{}", fmt::join(names, ", "))));
  return {};
}

outcome<> help(const command_context& context) {
  const auto* topic = context.line.find<std::string>("command");
  const auto lines =
      context.grammar.usage(context.source.permission, topic != nullptr ? *topic : "");
  if (lines.empty())
    return refuse(tr("commands.help.failed"));
  for (const auto& line : lines)
    context.reply(text::literal(line));
  return {};
}

bool is_valid_name(std::string_view name) {
  return name.size() <= 16
         && std::ranges::all_of(name, [](char letter) { return letter > ' ' && letter <= '~'; });
}

outcome<> op(const command_context& context) {
  std::vector<std::pair<uuid, std::string>> targets;
  const auto& wanted = context.line.get<syntax::selector>("targets");
  if (const auto online = context.players_only("targets"))
    for (const auto entity : *online)
      targets.emplace_back(entity.id(), entity.get<player>().username);
  else if (!wanted.player_name.empty() && is_valid_name(wanted.player_name))
    targets.emplace_back(offline_uuid(wanted.player_name), wanted.player_name);
  else
    return refuse(tr("argument.player.unknown"));

  std::erase_if(targets,
                [&](const auto& one) { return context.players.permission_of(one.first) > 0; });
  if (targets.empty())
    return refuse(tr("commands.op.failed"));
  for (const auto& [id, name] : targets) {
    context.players.set_permission(id, context.laws.options.op_permission_level);
    context.announce(tr("commands.op.success", name));
  }
  return {};
}

} // namespace

void add_chat_commands(command_set& commands) {
  commands.add({{"say <message:message>"}, 2, say});
  commands.add({{"list [uuids]"}, 0, list});
  commands.add({{"help [<command:greedy_string>]"}, 0, help});
  commands.add({{"op <targets:game_profile>"}, 3, op});
}

} // namespace apiary::game
