#pragma once

// The wire forms of an item stack.

#include "protocol/item_stack.hpp"
#include "protocol/reader.hpp"
#include "protocol/serverbound.hpp"
#include "protocol/writer.hpp"

#include <cstddef>

namespace apiary::protocol {

/// Keeps a menu full of the largest stacks within one frame.
inline constexpr std::size_t max_component_bytes = std::size_t{16} << 10U;

void write_stack(writer& out, const item_stack& stack);

struct checked_stack {
  item_stack stack;
  /// Some components were left out.
  bool altered = false;
};

/// Reads a stack that a creative client made up, and keeps the components that are safe to show.
checked_stack read_untrusted_stack(reader& in);

/// Reads a stack whose components come as hashes.
serverbound::predicted_stack read_predicted_stack(reader& in);

} // namespace apiary::protocol
