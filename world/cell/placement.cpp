#include "world/cell/placement.hpp"

#include <algorithm>

namespace apiary {
namespace {

/// Each move stalls one frame by the time that its cell takes to cross the network.
constexpr std::size_t max_moves_per_frame = 4;

/// Nodes count as even while the costliest exceeds the cheapest by less than this share of itself.
constexpr double tolerated_gap = 0.2;

int neighbours_on(const cell_loads& cells, cell_pos centre, node_number node) {
  int count = 0;
  area<cell_pos>::around(centre, 1).for_each([&](cell_pos pos) {
    const auto found = cells.find(pos);
    if (pos == centre || found == cells.end() || found->second.node != node)
      return;
    // An edge carries far more halo than a corner.
    count += pos.x == centre.x || pos.z == centre.z ? 4 : 1;
  });
  return count;
}

template <class Weigh>
std::map<node_number, std::uint64_t> totals(const cell_loads& cells,
                                            std::span<const node_number> nodes, Weigh weigh) {
  std::map<node_number, std::uint64_t> sums;
  for (const auto node : nodes)
    sums[node] = 0;
  for (const auto& [pos, load] : cells)
    if (const auto sum = sums.find(load.node); sum != sums.end())
      sum->second += weigh(load);
  return sums;
}

/// Among the cells that `eligible` accepts, the one whose move leaves the shortest borders.
template <class Eligible>
std::optional<cell_move> best_move(const cell_loads& cells, node_number to, Eligible eligible) {
  std::optional<cell_move> best;
  std::pair<int, std::uint64_t> best_merit;
  for (const auto& [pos, load] : cells) {
    if (!eligible(load))
      continue;
    const std::pair merit{neighbours_on(cells, pos, to) - neighbours_on(cells, pos, load.node),
                          load.cost};
    if (!best || merit > best_merit) {
      best = {pos, to};
      best_merit = merit;
    }
  }
  return best;
}

std::optional<cell_move> next_move(const cell_loads& cells, std::span<const node_number> nodes) {
  const auto costs = totals(cells, nodes, [](const cell_load& load) { return load.cost; });
  const auto [cheapest, costliest] = std::ranges::minmax_element(
      costs, {}, [](const auto& node_and_cost) { return node_and_cost.second; });
  const auto stranded = [&](const cell_load& load) { return !costs.contains(load.node); };
  if (const auto move = best_move(cells, cheapest->first, stranded))
    return move;

  const auto gap = costliest->second - cheapest->second;
  if (static_cast<double>(gap) < tolerated_gap * static_cast<double>(costliest->second))
    return std::nullopt;
  // A cell of nearly the whole gap would only turn it round; one of a sliver is not worth the trip.
  const auto from = costliest->first;
  const auto on_costliest = static_cast<std::uint64_t>(
      std::ranges::count(cells, from, [](const auto& cell) { return cell.second.node; }));
  return best_move(cells, cheapest->first, [&](const cell_load& load) {
    return load.node == from && load.cost * 4 <= gap * 3 && load.cost * on_costliest * 4 >= gap;
  });
}

} // namespace

std::vector<cell_move> place_new_cells(cell_loads cells, std::span<const cell_pos> new_cells,
                                       std::span<const node_number> nodes) {
  auto counts = totals(cells, nodes, [](const cell_load&) { return 1; });
  const auto total = cells.size() + new_cells.size();
  const auto share = total / nodes.size();
  std::vector<cell_move> placed;
  for (const auto pos : new_cells) {
    const auto node = std::ranges::max(nodes, {}, [&](node_number candidate) {
      const auto count = counts[candidate];
      return std::tuple{count < share, count <= share, neighbours_on(cells, pos, candidate),
                        total - count};
    });
    ++counts[node];
    cells[pos] = {node};
    placed.push_back({pos, node});
  }
  return placed;
}

std::vector<cell_move> rebalance(cell_loads cells, std::span<const node_number> nodes) {
  std::vector<cell_move> moves;
  while (moves.size() < max_moves_per_frame) {
    const auto move = next_move(cells, nodes);
    if (!move)
      break;
    cells[move->cell].node = move->to;
    moves.push_back(*move);
  }
  return moves;
}

} // namespace apiary
