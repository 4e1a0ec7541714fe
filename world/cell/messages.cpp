#include "world/cell/messages.hpp"

namespace apiary {

void census::add(const census& more) {
  entities += more.entities;
  awake_entities += more.awake_entities;
  columns += more.columns;
  shards += more.shards;
  visits += more.visits;
  cells_by_node.resize(std::max(cells_by_node.size(), more.cells_by_node.size()));
  for (std::size_t node = 0; node < more.cells_by_node.size(); ++node)
    cells_by_node[node] += more.cells_by_node[node];
}

} // namespace apiary
