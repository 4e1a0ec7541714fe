#include "world/command/execute_forms.hpp"
#include "world/data/items.hpp"
#include "world/data/names.hpp"
#include "world/game/items/commands.hpp"
#include "world/game/items/slots.hpp"
#include "world/syntax/item_input.hpp"
#include "world/syntax/item_predicate.hpp"
#include "world/syntax/item_slots.hpp"

#include <vector>

namespace apiary::game {
namespace {

outcome<item_stack> stack_written(const syntax::parsed_command& line) {
  auto stack = line.get<syntax::item_input>("item").stack;
  if (const auto* count = line.find<std::int32_t>("count"))
    stack.count = *count;
  if (const auto limit = syntax::stack_limit(stack); stack.count > limit)
    return refuse(tr("arguments.item.overstacked", full_name(item_name(stack.item)), limit));
  return stack.item != 0 ? stack : item_stack{};
}

outcome<item_stack> stack_copied(const command_context& context) {
  const auto slot = context.line.get<std::int32_t>("sourceSlot");
  return context.entity("source").and_then([&](entity_ref source) -> outcome<item_stack> {
    if (const auto* stack = stack_in(source, slot))
      return *stack;
    return refuse(tr("commands.item.source.no_such_slot", slot));
  });
}

command_result replace_item(const command_context& context) {
  const auto& line = context.line;
  auto targets = context.entities("targets");
  const auto stack = line.has_literal("with") ? stack_written(line) : stack_copied(context);
  if (!targets || !stack)
    return failure_of(targets, stack);
  const auto slot = line.get<std::int32_t>("slot");
  std::erase_if(*targets, [&](entity_ref target) { return stack_in(target, slot) == nullptr; });
  if (targets->empty())
    return refuse(tr("commands.item.target.no_changed.known_item", name_of_stack(*stack), slot));

  // First, because an item entity may not outlast the change.
  context.announce(
      context.about("commands.item.entity.set.success", *targets, name_of_stack(*stack)));
  for (const auto target : *targets)
    put_stack(target, slot, *stack);
  return as_result(targets->size());
}

outcome<verdict_of_test> test_items(const command_context& context) {
  const auto& wanted = context.line.get<syntax::item_predicate>("item_predicate");
  return context.entities("entities").map([&](const std::vector<entity_ref>& holders) {
    std::size_t found = 0;
    for (const auto holder : holders)
      for (const auto slot : context.line.get<syntax::slot_range>("slots").slots)
        if (const auto* stack = stack_in(holder, slot);
            stack != nullptr && wanted.matches(*stack, holder.home().laws().data))
          found += static_cast<std::size_t>(stack->count);
    return verdict_of_test::counted(found);
  });
}

} // namespace

void add_slot_commands(command_set& commands) {
  const std::string replacing = "replace entity <targets:entities> <slot:item_slot>";
  commands.define("item")
      .description("Puts a stack into a slot of players or item entities")
      .form(replacing + " with <item:item_stack> [<count:integer(1,99)>]", replace_item)
      .form(replacing + " from entity <source:entity> <sourceSlot:item_slot>", replace_item);
  define_condition(
      commands,
      "items entity <entities:entities> <slots:item_slots> <item_predicate:item_predicate>",
      test_items);
}

} // namespace apiary::game
