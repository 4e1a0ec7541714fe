#include "world/data/blocks.hpp"

#include "world/data/names.hpp"

#include <algorithm>

namespace apiary {
namespace {

/// A state's offset in its block is a number with one digit for each property.
struct digit {
  std::span<const std::string_view> values;
  int index;
  /// The distance between two states that are one value apart.
  int stride;
};

std::optional<digit> find_digit(block_state state, std::string_view name) {
  const auto& block = detail::block_row(state);
  int stride = block.last_state - block.first_state + 1;
  for (const auto& each : block.properties) {
    const int base = static_cast<int>(each.values.size());
    stride /= base;
    if (each.name == name)
      return digit{each.values, (state - block.first_state) / stride % base, stride};
  }
  return std::nullopt;
}

} // namespace

std::optional<block_state> find_block(std::string_view name) {
  const auto id = find_row(tables::blocks, tables::blocks_by_name, name);
  if (!id)
    return std::nullopt;
  return tables::blocks[*id].default_state;
}

std::optional<std::string_view> property(block_state state, std::string_view name) {
  const auto found = find_digit(state, name);
  if (!found)
    return std::nullopt;
  return found->values[found->index];
}

result<block_state> with_property(block_state state, std::string_view name,
                                  std::string_view value) {
  const auto found = find_digit(state, name);
  if (!found)
    return fail("Block minecraft:{} does not have property '{}'", block_name(state), name);
  const auto index = std::ranges::find(found->values, value) - found->values.begin();
  if (index == std::ssize(found->values))
    return fail("Block minecraft:{} does not accept '{}' for {} property", block_name(state), value,
                name);
  return static_cast<block_state>(state + (index - found->index) * found->stride);
}

std::string to_string(block_state state) {
  auto text = full_name(block_name(state));
  char separator = '[';
  for (const auto& each : properties(state)) {
    text += fmt::format("{}{}={}", separator, each.name, property(state, each.name).value_or(""));
    separator = ',';
  }
  return properties(state).empty() ? text : text + ']';
}

} // namespace apiary
