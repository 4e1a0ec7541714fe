#pragma once

#include "world/cell/cell.hpp"

namespace apiary {

/// The publisher that speaks Minecraft's protocol. It encodes each watched tile's changes once,
/// however many watch, and never looks at a tile that nobody does.
std::unique_ptr<publisher> make_cell_views(worker_pool& pool);

} // namespace apiary
