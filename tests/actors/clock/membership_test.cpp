#include "actors/clock/membership.hpp"

#include <doctest/doctest.h>

namespace apiary {
namespace {

/// The host, a worker (1) and a gateway (2), which the dimension has heard of.
struct three_nodes {
  three_nodes() {
    nodes.join({.number = 1, .name = "worker"});
    nodes.join({.number = 2, .name = "gateway", .runs_cells = false});
    nodes.take_changes();
  }

  std::vector<membership::emptied_node> emptied_by(std::vector<std::uint32_t> cells_by_node) {
    return nodes.take_emptied({.cells_by_node = std::move(cells_by_node)});
  }

  membership nodes;
};

TEST_CASE("a cluster starts as the host alone, which is reported once") {
  membership nodes;
  const auto changes = nodes.take_changes();
  REQUIRE(changes.size() == 1);
  CHECK(changes[0].name == "host");
  CHECK(changes[0].takes_cells());
  CHECK(nodes.take_changes().empty());
  CHECK(nodes.workers() == 0);
}

TEST_CASE_FIXTURE(three_nodes, "a gateway is no worker, and holds no cells") {
  CHECK(nodes.workers() == 1);
  CHECK(nodes.may_hold_cells(1));
  CHECK_FALSE(nodes.may_hold_cells(2));
}

TEST_CASE_FIXTURE(three_nodes, "a node that is removed is forgotten") {
  nodes.remove(1);
  CHECK(nodes.find(1) == nullptr);
  CHECK(nodes.take_changes().size() == 2);
  nodes.drain(1, true);
  CHECK(nodes.take_changes().empty());
}

TEST_CASE_FIXTURE(three_nodes,
                  "a node is empty once the dimension knows and counts no cell on it") {
  CHECK(emptied_by({4, 0}).empty());
  nodes.drain(1, false);
  CHECK(nodes.workers() == 0);
  CHECK(emptied_by({4, 0}).empty());
  CHECK(nodes.take_changes().at(1).draining);
  CHECK(emptied_by({3, 1}).empty());
  CHECK(nodes.may_hold_cells(1));

  const auto emptied = emptied_by({4});
  REQUIRE(emptied.size() == 1);
  CHECK(emptied[0].node.name == "worker");
  CHECK_FALSE(emptied[0].leaves);
  CHECK_FALSE(nodes.may_hold_cells(1));
  CHECK(emptied_by({4}).empty());
}

TEST_CASE_FIXTURE(three_nodes, "an empty node that wants to leave is reported again") {
  nodes.drain(1, false);
  nodes.take_changes();
  REQUIRE(emptied_by({}).size() == 1);
  nodes.drain(1, true);
  nodes.drain(1, false);
  nodes.take_changes();
  CHECK(emptied_by({}).at(0).leaves);
}

TEST_CASE_FIXTURE(three_nodes, "a drained host takes cells again when the last worker drains") {
  nodes.drain(0, false);
  nodes.take_changes();
  REQUIRE(emptied_by({0, 4}).size() == 1);
  CHECK_FALSE(nodes.find(0)->takes_cells());
  nodes.drain(1, true);
  CHECK(nodes.find(0)->takes_cells());
  CHECK(nodes.may_hold_cells(0));
}

} // namespace
} // namespace apiary
