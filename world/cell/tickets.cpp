#include "world/cell/tickets.hpp"

#include <set>

namespace apiary {

std::optional<growth> tickets::state::demand() const {
  for (const auto most : {growth::always, growth::if_edited, growth::none})
    if (ticking_tickets[static_cast<std::size_t>(most)] > 0)
      return most;
  return std::nullopt;
}

bool tickets::held(column_pos column) const {
  const auto found = columns_.find(column);
  return found != columns_.end() && found->second.holding_tickets > 0;
}

bool tickets::loaded(column_pos column) const {
  const auto found = columns_.find(column);
  return found != columns_.end() && found->second.loaded;
}

std::vector<column_pos> tickets::lapsed() const {
  std::set<column_pos> found;
  for (const auto* suspects : {&changed_, &released_})
    for (const auto column : *suspects)
      if (loaded(column) && !held(column))
        found.insert(column);
  return {found.begin(), found.end()};
}

tickets::changes tickets::take_changes() {
  changes demanded;
  for (const auto column : std::exchange(changed_, {})) {
    auto& known = columns_.at(column);
    if (known.holding_tickets == 0)
      released_.push_back(column);
    else if (!std::exchange(known.loaded, true))
      demanded.to_load.push_back(column);
    if (const auto ticking = known.demand(); std::exchange(known.ticking, ticking) != ticking)
      demanded.ticking.push_back({column, ticking.has_value(), ticking.value_or(growth::none)});
  }
  return demanded;
}

std::vector<column_pos> tickets::take_evictions() {
  ensure(changed_.empty(), "columns are evicted before the tickets' changes are taken");
  std::vector<column_pos> evicted;
  for (const auto column : std::exchange(released_, {})) {
    const auto found = columns_.find(column);
    if (found == columns_.end() || found->second.holding_tickets > 0)
      continue;
    if (found->second.loaded)
      evicted.push_back(column);
    columns_.erase(found);
  }
  return evicted;
}

void tickets::move(ticket claim, column_pos to) {
  const auto from = std::exchange(claim.centre, to);
  count(claim, 1, from);
  claim.centre = from;
  count(claim, -1, to);
}

void tickets::count(const ticket& claim, int change, std::optional<column_pos> elsewhere) {
  const auto ticking = area<column_pos>::around(claim.centre, claim.ticking_radius);
  area<column_pos>::around(claim.centre, claim.loaded_radius).for_each([&](column_pos column) {
    if (elsewhere && area<column_pos>::around(*elsewhere, claim.loaded_radius).contains(column)
        && area<column_pos>::around(*elsewhere, claim.ticking_radius).contains(column)
               == ticking.contains(column))
      return;
    auto& known = columns_[column];
    known.holding_tickets += change;
    known.ticking_tickets[static_cast<std::size_t>(claim.grows)] +=
        ticking.contains(column) ? change : 0;
    if (known.holding_tickets == 0 || !known.loaded || known.ticking != known.demand())
      changed_.push_back(column);
  });
}

} // namespace apiary
