#include "world/entity/player.hpp"
#include "world/game/items/entity_data.hpp"
#include "world/game/items/slots.hpp"
#include "world/syntax/item_input.hpp"

#include <array>
#include <utility>

namespace apiary::game {
namespace {

nbt::list carried_to_nbt(const inventory& items) {
  nbt::list stacks;
  for (std::int32_t slot = 0; slot < carried_slots; ++slot) {
    const auto& stack = items.slots[carried_slot(slot)];
    if (stack.count == 0)
      continue;
    auto& saved = stacks.emplace_back(syntax::stack_to_nbt(stack));
    std::get<nbt::compound>(saved.data).push_back({"Slot", {static_cast<std::int8_t>(slot)}});
  }
  return stacks;
}

nbt::compound equipment_to_nbt(const inventory& items) {
  constexpr std::array places{
      std::pair{"head", inventory::head}, std::pair{"chest", inventory::chest},
      std::pair{"legs", inventory::legs}, std::pair{"feet", inventory::feet},
      std::pair{"offhand", inventory::off_hand}};
  nbt::compound worn;
  for (const auto& [name, slot] : places)
    if (items.slots[slot].count > 0)
      worn.push_back({name, syntax::stack_to_nbt(items.slots[slot])});
  return worn;
}

void save_player(const std::string& dimension, ecs::row_ref entity, nbt::compound& data) {
  const auto* state = entity.find<player>();
  if (state == nullptr)
    return;
  const auto& items = entity.get<inventory>();
  data.push_back({"Dimension", {dimension}});
  data.push_back({"playerGameType", {static_cast<std::int32_t>(state->mode)}});
  data.push_back({"Inventory", {carried_to_nbt(items)}});
  data.push_back({"SelectedItemSlot", {std::int32_t{items.selected}}});
  if (const auto& held = items.slots[items.main_hand()]; held.count > 0)
    data.push_back({"SelectedItem", syntax::stack_to_nbt(held)});
  if (auto worn = equipment_to_nbt(items); !worn.empty())
    data.push_back({"equipment", {std::move(worn)}});
}

} // namespace

void add_player_data(rules& laws) {
  laws.nbt_parts.push_back(
      {[&laws](ecs::row_ref entity, nbt::compound& data) {
         save_player(laws.dimension.key, entity, data);
       },
       [](ecs::bundle& /*entity*/, const nbt::value& /*data*/) { return result<>{}; }});
}

} // namespace apiary::game
