#pragma once

// How the fields of a message's struct map to those of its FlatBuffers table.

#include "world/cell/messages.hpp"

#include <concepts>

namespace apiary::flat {

template <class T, class... Others>
concept one_of = (std::same_as<T, Others> || ...);

template <class T>
concept scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// A FlatBuffers struct: it has the same bytes in memory and in the buffer.
template <class T>
concept inline_struct =
    one_of<T, uuid, vec3, block_pos, column_pos, tile_pos, cell_pos, address, news_part>;

/// Stored as the number of an attachment.
template <class T>
concept attached = one_of<T, column_ptr, body_list_ptr, shared_bytes, global_ptr>;

template <class T>
concept list = std::same_as<T, std::vector<typename T::value_type>>;

} // namespace apiary::flat
