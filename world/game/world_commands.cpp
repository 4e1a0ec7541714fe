#include "world/game/vanilla.hpp"

#include <algorithm>

namespace apiary::game {
namespace {

constexpr std::string_view dimension_name = "minecraft:overworld";
constexpr std::int64_t max_forced_at_once = 256;

std::string describe(column_pos column) {
  return fmt::format("[{}, {}]", column.x, column.z);
}

outcome<> set_block(const command_context& context) {
  const auto where = context.resolve<syntax::block_position>("pos");
  const auto before = context.world.block_at(where);
  if (before == unloaded)
    return refuse(tr("argument.pos.unloaded"));
  if (!context.world.extent().contains(where.y))
    return refuse(tr("argument.pos.outofworld"));
  const auto state = context.line.get<syntax::block_input>("block").state;
  if (state == before || (context.line.has_literal("keep") && !is_air(before)))
    return refuse(tr("commands.setblock.failed"));
  context.world.set_block(where, state);
  context.announce(tr("commands.setblock.success", where.x, where.y, where.z));
  return {};
}

bool is_forced(const command_context& context, column_pos column) {
  return std::ranges::binary_search(context.survey.forced, column);
}

outcome<> force_area(const command_context& context) {
  const bool adds = context.line.has_literal("add");
  const auto from = context.resolve<syntax::column_position>("from");
  const bool has_corner = context.line.find<syntax::column_position>("to") != nullptr;
  const auto to = has_corner ? context.resolve<syntax::column_position>("to") : from;
  const area<column_pos> chosen{{std::min(from.x, to.x), std::min(from.z, to.z)},
                                {std::max(from.x, to.x), std::max(from.z, to.z)}};
  const auto world = area<column_pos>::around({}, static_cast<int>(horizontal_limit) / 16);
  if (!world.contains(chosen.min) || !world.contains(chosen.max))
    return refuse(tr("argument.pos.outofworld"));
  const auto size =
      std::int64_t{chosen.max.x - chosen.min.x + 1} * (chosen.max.z - chosen.min.z + 1);
  if (size > max_forced_at_once)
    return refuse(tr("commands.forceload.toobig", max_forced_at_once, size));

  std::vector<column_pos> changed;
  chosen.for_each([&](column_pos column) {
    if (is_forced(context, column) != adds)
      changed.push_back(column);
  });
  const std::string key = adds ? "commands.forceload.added" : "commands.forceload.removed";
  if (changed.empty())
    return refuse(tr(key + ".failure"));
  for (const auto column : changed)
    context.world.force(column, adds);
  context.announce(changed.size() == 1
                       ? tr(key + ".single", describe(changed.front()), dimension_name)
                       : tr(key + ".multiple", changed.size(), dimension_name, describe(chosen.min),
                            describe(chosen.max)));
  return {};
}

outcome<> release_all(const command_context& context) {
  for (const auto column : context.survey.forced)
    context.world.force(column, false);
  context.announce(tr("commands.forceload.removed.all", dimension_name));
  return {};
}

outcome<> query_forced(const command_context& context) {
  if (context.line.find<syntax::column_position>("pos") != nullptr) {
    const auto column = context.resolve<syntax::column_position>("pos");
    if (!is_forced(context, column))
      return refuse(tr("commands.forceload.query.failure", describe(column), dimension_name));
    context.reply(tr("commands.forceload.query.success", describe(column), dimension_name));
    return {};
  }
  const auto& forced = context.survey.forced;
  if (forced.empty())
    return refuse(tr("commands.forceload.added.none", dimension_name));
  // A text must fit in a packet, so a long list is cut short.
  constexpr std::size_t most_listed = 2000;
  std::vector<std::string> names;
  std::ranges::transform(std::span{forced}.first(std::min(forced.size(), most_listed)),
                         std::back_inserter(names), describe);
  if (forced.size() > most_listed)
    names.emplace_back("...");
  const auto listed = fmt::format("{}", fmt::join(names, ", "));
  context.reply(forced.size() == 1 ? tr("commands.forceload.list.single", dimension_name, listed)
                                   : tr("commands.forceload.list.multiple", forced.size(),
                                        dimension_name, listed));
  return {};
}

} // namespace

void add_world_commands(command_set& commands) {
  commands.add({{"setblock <pos:block_pos> <block:block_state> [destroy|keep|replace|strict]"},
                2,
                set_block});
  const auto add_forceload = [&](std::string_view pattern, auto run) {
    commands.add({.patterns = {pattern},
                  .permission = 2,
                  .run = run,
                  .relocates = true,
                  .needs_survey = true});
  };
  add_forceload("forceload add|remove <from:column_pos> [<to:column_pos>]", force_area);
  add_forceload("forceload remove all", release_all);
  add_forceload("forceload query [<pos:column_pos>]", query_forced);
}

} // namespace apiary::game
