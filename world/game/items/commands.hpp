#pragma once

#include "world/command/command_set.hpp"

#include <algorithm>
#include <span>
#include <string>

namespace apiary::game {

/// `data get|merge|remove`, `execute if data` and `execute store` into NBT.
void add_data_commands(command_set& commands);
void add_data_modify(command_set& commands);
void add_tag_command(command_set& commands);
/// `give` and `clear`.
void add_inventory_commands(command_set& commands);
/// `item replace` and `execute if items`.
void add_slot_commands(command_set& commands);

/// Like `command_context::about`, for feedback that names its targets last.
template <class... First>
text about_last(const command_context& context, const std::string& key,
                std::span<const entity_ref> targets, const First&... first) {
  auto feedback = context.about(key, targets, first...);
  std::ranges::rotate(feedback.arguments, feedback.arguments.begin() + 1);
  return feedback;
}

} // namespace apiary::game
