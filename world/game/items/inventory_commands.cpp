#include "world/game/items/commands.hpp"
#include "world/game/items/slots.hpp"
#include "world/game/rules/stacks.hpp"
#include "world/syntax/item_input.hpp"
#include "world/syntax/item_predicate.hpp"

#include <limits>

namespace apiary::game {
namespace {

constexpr std::int32_t most_stacks_given = 100;

/// What does not fit lands at the player's feet.
void hand_over(entity_ref receiver, item_stack goods) {
  stow(receiver.get<inventory>(), receiver.get<client>(), goods);
  const auto feet = receiver.get<position>().value;
  while (goods.count > 0) {
    auto dropped = make_entity(*find_entity_type("item"), feet);
    dropped.set(dropped_item{split(goods, syntax::stack_limit(goods))});
    receiver.home().world().spawn(dropped);
  }
}

command_result give_items(const command_context& context) {
  auto goods = context.line.get<syntax::item_input>("item").stack;
  if (const auto* count = context.line.find<std::int32_t>("count"))
    goods.count = *count;
  const auto targets = context.players("targets");
  if (!targets)
    return failure_of(targets);
  if (const auto most = most_stacks_given * syntax::stack_limit(goods); goods.count > most)
    return refuse(tr("commands.give.failed.toomanyitems", most, name_of_stack(goods)));

  if (const bool is_air = goods.item == 0; !is_air)
    for (const auto target : *targets)
      hand_over(target, goods);
  context.announce(
      about_last(context, "commands.give.success", *targets, goods.count, name_of_stack(goods)));
  return as_result(targets->size());
}

/// Removes up to `most` matching items and counts them. If that is zero, it counts all instead.
std::int32_t take_matching(entity_ref holder, const syntax::item_predicate* wanted,
                           std::int32_t most) {
  std::int32_t found = 0;
  for (const auto slot : player_slots()) {
    auto stack = *stack_in(holder, slot);
    if (stack.count == 0
        || (wanted != nullptr && !wanted->matches(stack, holder.home().laws().data)))
      continue;
    if (most == 0) {
      found += stack.count;
    } else if (found < most) {
      found += split(stack, most - found).count;
      put_stack(holder, slot, std::move(stack));
    }
  }
  return found;
}

command_result clear_items(const command_context& context) {
  const auto targets = context.players("targets");
  if (!targets)
    return failure_of(targets);
  const auto* limit = context.line.find<std::int32_t>("maxCount");
  const auto most = limit != nullptr ? *limit : std::numeric_limits<std::int32_t>::max();
  std::int32_t found = 0;
  for (const auto target : *targets)
    found += take_matching(target, context.line.find<syntax::item_predicate>("item"), most);

  if (found == 0)
    return refuse(context.about("clear.failed", *targets));
  context.announce(about_last(context, most == 0 ? "commands.clear.test" : "commands.clear.success",
                              *targets, found));
  return found;
}

} // namespace

void add_inventory_commands(command_set& commands) {
  commands.define("give")
      .description("Gives items to players")
      .form("<targets:players> <item:item_stack> [<count:integer(1)>]", give_items);
  commands.define("clear")
      .description("Removes or counts items that players have")
      .form("[<targets:players>] [<item:item_predicate>] [<maxCount:integer(0)>]", clear_items);
}

} // namespace apiary::game
