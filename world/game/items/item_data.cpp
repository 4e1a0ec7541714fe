#include "world/game/items/entity_data.hpp"
#include "world/game/items/fields.hpp"
#include "world/syntax/item_input.hpp"

#include <algorithm>
#include <limits>

// Outside a cell an entity's clock stands still, so its mark is the age.

namespace apiary::game {
namespace {

/// Vanilla keeps an item's times in shorts.
std::int16_t short_ticks(double ticks) {
  return static_cast<std::int16_t>(
      std::clamp<double>(ticks, 0, std::numeric_limits<std::int16_t>::max()));
}

void save_item(ecs::row_ref entity, nbt::compound& data) {
  const auto* item = entity.find<dropped_item>();
  if (item == nullptr)
    return;
  const auto age = entity.get<lifetime>().mark;
  data.push_back({"Item", syntax::stack_to_nbt(item->stack)});
  data.push_back({"Age", {short_ticks(static_cast<double>(age))}});
  data.push_back({"PickupDelay", {short_ticks(static_cast<double>(item->pickup_age - age))}});
}

result<> load_item(ecs::bundle& entity, const nbt::value& data) {
  auto* item = entity.find<dropped_item>();
  if (item == nullptr)
    return {};
  if (const auto* given = data.find("Item")) {
    auto stack = syntax::stack_from_nbt(*given);
    if (!stack || stack->count == 0)
      return fail("Item is malformed: {}", stack ? "it is empty" : stack.error().message);
    item->stack = std::move(*stack);
  }
  field_reader fields{data};
  auto& age = entity.find<lifetime>()->mark;
  if (const auto given = fields.number("Age"))
    age = short_ticks(*given);
  item->pickup_age = age + short_ticks(fields.number("PickupDelay").value_or(0));
  return fields.verdict();
}

} // namespace

void add_item_data(rules& laws) {
  laws.nbt_parts.push_back({save_item, load_item});
}

} // namespace apiary::game
