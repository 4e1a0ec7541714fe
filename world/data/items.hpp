#pragma once

#include "world/data/blocks.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace apiary {

/// Items are numbered as on the wire, and 0 is air. Passing any id outside this count is a bug.
inline constexpr std::size_t item_count = tables::items.size();

/// "minecraft:" is optional.
std::optional<std::int32_t> find_item(std::string_view name);

/// Without namespace.
std::string_view item_name(std::int32_t item);

int max_stack_size(std::int32_t item);

/// The default state of the block that the item places. Of a standing and a wall form, the first.
std::optional<block_state> block_of_item(std::int32_t item);

/// The item that places or grows into the block. Fire, portals and the like have none.
std::optional<std::int32_t> item_of_block(block_state state);

} // namespace apiary
