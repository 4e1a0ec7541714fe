#include "world/entity/names.hpp"
#include "world/game/state/phrases.hpp"
#include "world/game/state/scores.hpp"
#include "world/game/state/state.hpp"

namespace apiary::game {
namespace {

command_result list_holders(const command_context& context) {
  std::vector<text> names;
  for (const auto& holder : tracked_holders(context.read<scoreboard>()))
    names.push_back(text::literal(holder));
  return reply_with_list(context, std::move(names), "commands.scoreboard.players.list.empty",
                         "commands.scoreboard.players.list.success");
}

command_result list_scores(const command_context& context) {
  return context.holders("target").map([&](const auto& holders) {
    const auto& board = context.read<scoreboard>();
    std::vector<text> entries;
    for (const auto& [id, objective] : board.objectives)
      if (const auto score = board.score_of(holders.front(), id))
        entries.push_back(tr("commands.scoreboard.players.list.entity.entry",
                             objective_label(context, id), *score));
    const auto name = holder_label(context, holders.front());
    context.reply(entries.empty() ? tr("commands.scoreboard.players.list.entity.empty", name)
                                  : tr("commands.scoreboard.players.list.entity.success", name,
                                       entries.size()));
    for (const auto& entry : entries)
      context.reply(entry);
    return as_result(entries.size());
  });
}

command_result get_score(const command_context& context) {
  const auto chosen = select_scores(context, score_access::any, "target");
  if (!chosen)
    return failure_of(chosen);
  const auto& holder = chosen->holders.front();
  const auto score = context.read<scoreboard>().score_of(holder, chosen->objective);
  if (!score)
    return refuse(tr("commands.scoreboard.players.get.null", chosen->objective,
                     holder_label(context, holder)));
  if (!context.source.silent)
    context.reply(tr("commands.scoreboard.players.get.success", holder_label(context, holder),
                     *score, objective_label(context, chosen->objective)));
  return *score;
}

void forget_scores(const command_context& context, std::span<const std::string> holders,
                   const std::string& objective) {
  for (const auto& holder : holders) {
    if (!context.read<scoreboard>().score_of(holder, objective))
      continue;
    auto& changed = context.change<scoreboard>().objectives.at(objective);
    changed.scores.erase(holder);
    changed.looks.erase(holder);
    changed.may_trigger.erase(holder);
  }
}

command_result reset_all_scores(const command_context& context) {
  return context.holders("targets").map([&](const auto& holders) {
    for (const auto& objective : ids_in(context.read<scoreboard>().objectives))
      forget_scores(context, holders, objective);
    if (!context.source.silent)
      context.announce(tr(key_for("commands.scoreboard.players.reset.all", holders),
                          holders_label(context, holders)));
    return as_result(holders.size());
  });
}

/// Feedback that names the objective and then the holders.
std::int32_t announce_scores(const command_context& context, std::string_view key,
                             const score_selection& chosen) {
  if (!context.source.silent)
    context.announce(tr(key_for(key, chosen.holders), objective_label(context, chosen.objective),
                        holders_label(context, chosen.holders)));
  return as_result(chosen.holders.size());
}

command_result reset_scores(const command_context& context) {
  return select_scores(context, score_access::any).map([&](const score_selection& chosen) {
    forget_scores(context, chosen.holders, chosen.objective);
    return announce_scores(context, "commands.scoreboard.players.reset.specific", chosen);
  });
}

command_result enable_triggers(const command_context& context) {
  const auto chosen = select_scores(context, score_access::any);
  if (!chosen)
    return failure_of(chosen);
  const auto& id = chosen->objective;
  if (context.read<scoreboard>().objectives.at(id).criterion != "trigger")
    return refuse(tr("commands.scoreboard.players.enable.invalid"));
  std::int32_t enabled = 0;
  for (const auto& holder : chosen->holders) {
    if (context.read<scoreboard>().objectives.at(id).may_trigger.contains(holder))
      continue;
    auto& changed = context.change<scoreboard>().objectives.at(id);
    changed.scores.try_emplace(holder);
    changed.may_trigger.insert(holder);
    ++enabled;
  }
  if (enabled == 0)
    return refuse(tr("commands.scoreboard.players.enable.failed"));
  announce_scores(context, "commands.scoreboard.players.enable.success", *chosen);
  return enabled;
}

command_result pull_trigger(const command_context& context) {
  const auto self = context.players("targets");
  const auto id = objective_named(context, "objective");
  if (!self || !id)
    return failure_of(self, id);
  const auto holder = holder_name_of(self->front().row());
  const auto& objective = context.read<scoreboard>().objectives.at(*id);
  if (objective.criterion != "trigger")
    return refuse(tr("commands.trigger.failed.invalid"));
  if (!objective.may_trigger.contains(holder))
    return refuse(tr("commands.trigger.failed.unprimed"));

  const auto* given = context.line.find<std::int32_t>("value");
  const std::int64_t old = context.line.has_literal("set") ? 0 : objective.scores.at(holder);
  const auto value = wrapped(old + (given != nullptr ? *given : 1));
  put_score(context, holder, *id, value);
  context.change<scoreboard>().objectives.at(*id).may_trigger.erase(holder);
  const auto label = objective_label(context, *id);
  context.announce(
      given != nullptr
          ? tr("commands.trigger." + context.line.literals.back() + ".success", label, *given)
          : tr("commands.trigger.simple.success", label));
  return value;
}

/// Sets or clears one part of how scores are drawn. A holder without a score gets zero.
template <class T>
command_result restyle_scores(const command_context& context, std::string_view part_name,
                              std::optional<T> scoreboard::score_looks::* part,
                              const outcome<std::optional<T>>& value) {
  const auto chosen = select_scores(context, score_access::any);
  if (!chosen || !value)
    return failure_of(chosen, value);
  auto& changed = context.change<scoreboard>().objectives.at(chosen->objective);
  for (const auto& holder : chosen->holders) {
    changed.scores.try_emplace(holder);
    auto& looks = changed.looks[holder];
    looks.*part = *value;
    if (!looks.display_name && !looks.format)
      changed.looks.erase(holder);
  }
  const auto key = fmt::format("commands.scoreboard.players.display.{}.{}.success", part_name,
                               *value ? "set" : "clear");
  auto feedback = tr(key_for(key, chosen->holders), holders_label(context, chosen->holders),
                     objective_label(context, chosen->objective));
  if constexpr (std::is_same_v<T, text>)
    if (*value)
      feedback.arguments.insert(feedback.arguments.begin(), **value);
  context.announce(feedback);
  return as_result(chosen->holders.size());
}

command_result set_score_names(const command_context& context) {
  outcome<std::optional<text>> shown;
  if (context.line.find<syntax::text_template>("name") != nullptr)
    shown = context.message("name").map([](const text& given) { return std::optional{given}; });
  return restyle_scores(context, "name", &scoreboard::score_looks::display_name, shown);
}

command_result set_score_formats(const command_context& context) {
  return restyle_scores(context, "numberFormat", &scoreboard::score_looks::format,
                        number_format_in(context));
}

} // namespace

void add_score_commands(command_set& commands) {
  const std::string scores = "<targets:score_holders> <objective:objective>";
  auto command = commands.define("scoreboard");
  command.form("players list", list_holders)
      .form("players list <target:score_holder>", list_scores)
      .form("players get <target:score_holder> <objective:objective>", get_score)
      .form("players reset <targets:score_holders>", reset_all_scores)
      .form("players reset " + scores, reset_scores)
      .form("players enable " + scores, enable_triggers)
      .form("players display name " + scores + " [<name:component>]", set_score_names);
  add_number_format_forms(command, "players display numberformat " + scores, set_score_formats);
  commands.define("trigger")
      .description("Changes one's own score in a trigger objective, once it is enabled")
      .permission(0)
      .form("<objective:objective>", pull_trigger)
      .form("<objective:objective> add|set <value:integer>", pull_trigger);
}

} // namespace apiary::game
