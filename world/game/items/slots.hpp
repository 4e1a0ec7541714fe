#pragma once

// The slots of entities, by the numbers that commands have for them.

#include "protocol/item_stack.hpp"
#include "world/command/realms.hpp"
#include "world/entity/player.hpp"

#include <cstdint>
#include <vector>

namespace apiary::game {

/// A player's slots below this number are the hotbar and the three rows above it.
inline constexpr std::int32_t carried_slots = 36;

/// Where such a slot is in an `inventory`.
constexpr std::size_t carried_slot(std::int32_t slot) {
  const auto index = static_cast<std::size_t>(slot);
  return index < inventory::first_main ? inventory::first_hotbar + index : index;
}

/// Each of a player's slots once, in the order in which `clear` empties them.
std::vector<std::int32_t> player_slots();

/// Null if the entity has no such slot.
const item_stack* stack_in(entity_ref holder, std::int32_t slot);

/// The entity must have the slot. An item entity that is given the empty stack is removed.
void put_stack(entity_ref holder, std::int32_t slot, item_stack stack);

/// In brackets, as feedback shows it.
text name_of_stack(const item_stack& stack);

} // namespace apiary::game
