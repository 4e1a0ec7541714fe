#pragma once

#include "world/syntax/scanner.hpp"

#include <vector>

namespace apiary::syntax {

/// The value of an `item_slots` argument, in vanilla's numbers: 0-53 a container, 98 and 99 the
/// hands, 100-103 feet to head, 105 body, 106 saddle, 200-226 the ender chest, 300-307 a mob's
/// inventory, 499 the cursor or a horse's chest, and from 500 the crafting grid or a horse's load.
struct slot_range {
  std::vector<std::int32_t> slots;
};

/// Reads a name such as `hotbar.3`, `weapon` or `armor.*`.
parsed<slot_range> read_item_slots(scanner& in);
parsed<std::int32_t> read_item_slot(scanner& in);

} // namespace apiary::syntax
