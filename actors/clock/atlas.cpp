#include "actors/clock/atlas.hpp"

#include <algorithm>

namespace apiary {

atlas::requests atlas::open(game_tick tick, std::vector<input> inputs,
                            const std::vector<node_state>& nodes, const globals& shared) {
  std::map<dimension_number, open_frame> openings;
  for (auto& one : std::exchange(in_transit_, {})) {
    const auto destination = number_of(one.destination);
    if (const auto home = homes_.find(one.row.id); home != homes_.end())
      home->second = destination;
    openings[destination].travellers.push_back(std::move(one));
  }
  for (auto& one : inputs) {
    if (one.kind == input_kind::console)
      continue;
    if (one.kind == input_kind::join) {
      homes_.try_emplace(one.player);
      last_network_id_ = last_network_id_ % (1 << 30) + 2;
      one.network_id = last_network_id_;
    }
    openings[home_of(one.player)].inputs.push_back(std::move(one));
  }
  if (!nodes.empty())
    for (const auto& [number, known] : records_)
      openings[number].nodes = nodes;

  requests made;
  for (auto& [number, opening] : openings) {
    auto& known = records_.at(number);
    known.busy = true;
    opening.tick = tick;
    opening.states = shared.news_since(known.states_seen);
    made.emplace_back(address::of_dimension(number), std::move(opening));
  }
  return made;
}

void atlas::hear(const lines_done& orders) {
  if (!orders.dimensions.empty()) {
    auto before = std::exchange(records_, {});
    for (const auto& dimension : orders.dimensions) {
      records_[dimension.number] = std::move(before[dimension.number]);
      records_[dimension.number].key = dimension.key;
    }
  }
  for (const auto number : orders.lenders)
    records_.at(number).busy = true;
  for (const auto& moved : orders.arrivals)
    homes_[moved.id] = moved.dimension;
}

atlas::requests atlas::close(game_tick tick, bool advances, std::span<const cell_move> moves,
                             const globals& shared) {
  requests made;
  for (auto& [number, known] : records_) {
    close_frame closing{tick, advances};
    for (const auto& move : moves)
      if (move.dimension == number)
        closing.moves.push_back(move);
    const bool is_due = advances && known.next_due <= tick + 1;
    if (!std::exchange(known.busy, false) && !known.rebalancing && !is_due && closing.moves.empty())
      continue;
    closing.states = shared.news_since(known.states_seen);
    made.emplace_back(address::of_dimension(number), std::move(closing));
  }
  return made;
}

void atlas::hear(dimension_number from, frame_closed& answer) {
  auto& known = records_.at(from);
  known.next_due = answer.next_due;
  known.rebalancing = answer.rebalancing;
  known.counts = std::move(answer.counts);
  add_travellers(answer.travellers);
}

census atlas::count() const {
  census total;
  for (const auto& [number, known] : records_)
    total.add(known.counts);
  return total;
}

dimension_number atlas::home_of(uuid player) const {
  const auto home = homes_.find(player);
  return home != homes_.end() && records_.contains(home->second) ? home->second : 0;
}

dimension_number atlas::number_of(std::string_view key) const {
  const auto found =
      std::ranges::find_if(records_, [&](const auto& entry) { return entry.second.key == key; });
  return found != records_.end() ? found->first : 0;
}

} // namespace apiary
