#include "world/cell/cell_directory.hpp"

#include <algorithm>

namespace apiary {
namespace {

/// What a letter costs to write, in visits to entities.
constexpr std::uint64_t work_per_letter = 10;
constexpr std::uint64_t updates_per_visit = 4;

} // namespace

cell_record& cell_directory::find_or_add(cell_pos pos) {
  const auto [found, is_new] = records_.try_emplace(pos);
  if (is_new)
    unplaced_.push_back(pos);
  return found->second;
}

void cell_directory::set_nodes(std::span<const node_state> nodes) {
  nodes_.clear();
  for (const auto& node : nodes)
    if (node.takes_cells())
      nodes_.push_back(node.number);
  ensure(!nodes_.empty(), "no node takes cells");
}

std::vector<std::pair<address, barrier>>
cell_directory::call(step action, game_tick tick,
                     const std::function<bool(const cell_record&)>& wanted) {
  place_new();
  if (action == step::snapshot)
    mark_those_that_end();

  std::vector<record_map::iterator> called;
  for (auto one = records_.begin(); one != records_.end(); ++one) {
    auto& [pos, record] = *one;
    if (!wanted(record))
      continue;
    called.push_back(one);
    if (record.next.neighbours_changed)
      record.next.neighbours = neighbours_of(pos);
  }

  std::vector<std::pair<address, barrier>> barriers;
  barriers.reserve(called.size());
  for (const auto one : called) {
    auto& [pos, record] = *one;
    auto& order = barriers
                      .emplace_back(address::of_cell(pos, *record.node, dimension_.number),
                                    std::exchange(record.next, {}))
                      .second;
    order.action = action;
    order.tick = tick;
    order.states = shared_.news_since(record.states_seen);
    if (action == step::snapshot) {
      order.evicted = std::exchange(record.evicted, {});
      order.viewers = std::exchange(record.viewers, {});
      for (const auto& change : order.viewers)
        if (change.watching)
          record.watchers.insert(change.connection);
        else
          record.watchers.erase(change.connection);
      record.owes_views = order.defers_views = defers_views_ && !record.watchers.empty();
    }
    if (action != step::lend && action != step::errands && action != step::stock
        && action != step::blocks && action != step::inputs)
      record.stale = action != step::snapshot;
    if (order.last)
      records_.erase(one);
    order.last = order.last || action == step::surrender;
  }
  return barriers;
}

std::vector<address> cell_directory::hear(cell_pos from, step action, const report& answer) {
  const bool took_snapshot =
      action == step::snapshot || (action == step::inputs && answer.ran_ahead);
  std::vector<address> connections;
  for (const auto to : answer.mailed) {
    if (to.kind == role::connection) {
      connections.push_back(to);
      continue;
    }
    auto& addressee = at(to.cell());
    ++addressee.next.letters;
    // A halo changes nothing that its receiver owns.
    addressee.stale = addressee.stale || !took_snapshot;
  }
  for (const auto pos : answer.mailed_columns)
    at(pos).owes_views = !at(pos).watchers.empty();
  visits_ += answer.visits;
  if (const auto found = records_.find(from); found != records_.end()) {
    auto& record = found->second;
    record.stale =
        record.stale || answer.changed_by_errands || (action == step::inputs && !took_snapshot);
    if (action == step::inputs)
      record.owes_views = !record.watchers.empty();
    record.has_published = action == step::tick && answer.ran_ahead;
    record.next_due = answer.next_due;
    record.grows = answer.blocks.grows;
    record.entities = answer.entities;
    record.awake_entities = answer.awake_entities;
    record.recent_work += answer.visits + work_per_letter * answer.mailed.size();
    for (const auto& outcome : answer.blocks.outcomes)
      record.recent_work += outcome.updates / updates_per_visit;
  }
  return connections;
}

void cell_directory::relocate(cell_move move) {
  auto& record = at(move.cell);
  record.node = move.to;
  record.states_seen = 0;
  record.next.founding = dimension_;
  record.stale = true;
  record.next.neighbours_changed = true;
  tell_neighbours(move.cell, true);
}

void cell_directory::measure_costs(game_tick ticks) {
  for (auto& [pos, record] : records_) {
    const auto per_tick = std::exchange(record.recent_work, 0) / static_cast<std::uint64_t>(ticks);
    // Half of the old figure stays, so that a burst does not send cells back and forth.
    record.cost = (record.cost + per_tick) / 2 + 1;
  }
}

std::vector<cell_move> cell_directory::plan_moves() const {
  return rebalance(loads(), nodes_);
}

census cell_directory::count() const {
  census counts{.visits = visits_};
  for (const auto& [pos, record] : records_) {
    counts.entities += record.entities;
    counts.awake_entities += record.awake_entities;
    counts.columns += record.columns;
    const std::size_t node = record.node.value_or(0);
    counts.cells_by_node.resize(std::max(counts.cells_by_node.size(), node + 1));
    ++counts.cells_by_node[node];
  }
  return counts;
}

cell_loads cell_directory::loads() const {
  cell_loads placed;
  for (const auto& [pos, record] : records_)
    if (record.node)
      placed.emplace_hint(placed.end(), pos, cell_load{*record.node, record.cost});
  return placed;
}

void cell_directory::place_new() {
  if (unplaced_.empty())
    return;
  std::ranges::sort(unplaced_);
  for (const auto move : place_new_cells(loads(), std::exchange(unplaced_, {}), nodes_))
    relocate(move);
}

// Ahead of the round, so that nobody writes to them in their last one.
void cell_directory::mark_those_that_end() {
  for (auto& [pos, record] : records_) {
    if (record.columns > 0)
      continue;
    record.next.last = true;
    record.next.neighbours_changed = true;
    tell_neighbours(pos, false);
  }
}

void cell_directory::tell_neighbours(cell_pos changed, bool needs_halo) {
  area<cell_pos>::around(changed, 1).for_each([&](cell_pos pos) {
    const auto found = records_.find(pos);
    if (pos == changed || found == records_.end())
      return;
    auto& record = found->second;
    record.next.neighbours_changed = true;
    if (needs_halo) {
      record.next.new_neighbours.push_back(changed);
      record.stale = true;
    }
  });
}

std::vector<address> cell_directory::neighbours_of(cell_pos centre) const {
  std::vector<address> neighbours;
  area<cell_pos>::around(centre, 1).for_each([&](cell_pos pos) {
    const auto found = records_.find(pos);
    if (pos != centre && found != records_.end() && !found->second.next.last)
      neighbours.push_back(address::of_cell(pos, *found->second.node, dimension_.number));
  });
  return neighbours;
}

} // namespace apiary
