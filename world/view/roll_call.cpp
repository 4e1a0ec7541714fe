#include "world/view/roll_call.hpp"

#include "world/entity/components.hpp"

#include <algorithm>

namespace apiary {
namespace {

/// Brings `listed` up to date, and notes whom it has struck out and whom it has written in.
void relist(std::vector<std::int32_t>& listed, std::span<const network_id> rows,
            roll_call::changes& edits) {
  for (; listed.size() > rows.size(); listed.pop_back())
    edits.left.push_back(listed.back());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto id = rows[row].value;
    if (row == listed.size())
      listed.push_back(id);
    else if (listed[row] != id)
      edits.left.push_back(std::exchange(listed[row], id));
    else
      continue;
    edits.arrived.push_back(id);
  }
}

} // namespace

roll_call::changes roll_call::take(const ecs::group& present) {
  const auto tables = present.tables();
  ids_.resize(std::max(ids_.size(), tables.size()));
  changes edits;
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    std::span<const network_id> rows;
    if (index < tables.size())
      rows = {tables[index]->values<const network_id>(), tables[index]->size()};
    relist(ids_[index], rows, edits);
  }

  // Whoever was both struck out and written in has only moved.
  auto written = edits.arrived;
  std::ranges::sort(written);
  std::ranges::sort(edits.left);
  std::erase_if(edits.arrived, [&](auto id) { return std::ranges::binary_search(edits.left, id); });
  std::erase_if(edits.left, [&](auto id) { return std::ranges::binary_search(written, id); });
  return edits;
}

} // namespace apiary
