#include "world/cell/placement.hpp"

#include <doctest/doctest.h>

namespace apiary {
namespace {

using node_list = std::vector<node_number>;

std::vector<cell_pos> square_of_cells(int side) {
  std::vector<cell_pos> cells;
  area<cell_pos>{{-1, -1}, {side - 2, side - 2}}.for_each(
      [&](cell_pos pos) { cells.push_back(pos); });
  return cells;
}

cell_loads spread_over(const node_list& nodes, int side) {
  cell_loads cells;
  for (const auto& move : place_new_cells({}, square_of_cells(side), nodes))
    cells[move.cell] = {move.to};
  return cells;
}

std::uint64_t cost_on(const cell_loads& cells, node_number node) {
  std::uint64_t sum = 0;
  for (const auto& [pos, load] : cells)
    sum += load.node == node ? load.cost : 0;
  return sum;
}

int edges_between_nodes(const cell_loads& cells) {
  int edges = 0;
  for (const auto& [pos, load] : cells)
    for (const cell_pos next : {cell_pos{pos.x + 1, pos.z}, cell_pos{pos.x, pos.z + 1}})
      edges += static_cast<int>(cells.contains(next) && cells.at(next).node != load.node);
  return edges;
}

/// Rebalances until nothing moves, and returns how many moves that took.
std::size_t settle(cell_loads& cells, const node_list& nodes) {
  std::size_t total = 0;
  for (auto moves = rebalance(cells, nodes); !moves.empty(); moves = rebalance(cells, nodes)) {
    REQUIRE(moves.size() <= 4);
    total += moves.size();
    REQUIRE(total <= 3 * cells.size());
    for (const auto& move : moves)
      cells.at(move.cell).node = move.to;
  }
  return total;
}

TEST_CASE("new cells spread evenly over the nodes") {
  for (const auto& nodes : {node_list{3}, node_list{0, 1}, node_list{1, 4, 5}}) {
    for (const int side : {1, 2, 5, 8}) {
      const auto cells = spread_over(nodes, side);
      REQUIRE(cells.size() == static_cast<std::size_t>(side * side));
      for (const auto node : nodes) {
        CHECK(cost_on(cells, node) >= cells.size() / nodes.size());
        CHECK(cost_on(cells, node) <= cells.size() / nodes.size() + 1);
      }
    }
  }
}

TEST_CASE("new cells keep together, so that borders between nodes are short") {
  CHECK(edges_between_nodes(spread_over({0, 1}, 8)) == 8);
  CHECK(edges_between_nodes(spread_over({0, 1, 2, 3}, 8)) <= 24);
}

TEST_CASE("between even nodes, a new cell joins its neighbour") {
  const cell_loads cells{{{0, 0}, {0}}, {{9, 0}, {1}}};
  const node_list nodes{0, 1};
  CHECK(place_new_cells(cells, std::array{cell_pos{1, 0}}, nodes).at(0).to == 0);
  CHECK(place_new_cells(cells, std::array{cell_pos{8, 0}}, nodes).at(0).to == 1);
}

TEST_CASE("a drained node is emptied, and only its cells move") {
  auto cells = spread_over({0, 1, 2}, 6);
  CHECK(settle(cells, {0, 2}) == 12);
  CHECK(cost_on(cells, 0) == 18);
  CHECK(cost_on(cells, 2) == 18);
}

TEST_CASE("a node that joins gets its share, in one piece") {
  auto cells = spread_over({0}, 8);
  CHECK(settle(cells, {0, 1}) <= 32);
  CHECK(cost_on(cells, 1) >= 28);
  CHECK(edges_between_nodes(cells) <= 12);
}

TEST_CASE("nothing moves where little would be gained") {
  const node_list nodes{0, 1};
  CHECK(rebalance({}, nodes).empty());
  CHECK(rebalance(spread_over(nodes, 5), nodes).empty());
  CHECK(rebalance({{{0, 0}, {0, 5000}}, {{1, 0}, {0, 1}}, {{2, 0}, {1, 1}}}, nodes).empty());
}

TEST_CASE("rebalancing ends whatever the costs, and never makes the costliest node costlier") {
  const node_list nodes{0, 1, 2};
  const auto highest_cost = [](const cell_loads& cells) {
    return std::max({cost_on(cells, 0), cost_on(cells, 1), cost_on(cells, 2)});
  };
  for (int seed = 0; seed < 50; ++seed) {
    CAPTURE(seed);
    keyed_random random{seed, 0, {}, "costs"};
    cell_loads cells;
    for (const auto pos : square_of_cells(5))
      cells[pos] = {nodes[random.below(2)], 1 + random.below(1U << random.below(14))};
    const auto before = highest_cost(cells);
    settle(cells, nodes);
    CHECK(highest_cost(cells) <= before);
    CHECK(cost_on(cells, 2) > 0);
  }
}

} // namespace
} // namespace apiary
