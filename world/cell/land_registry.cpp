#include "world/cell/land_registry.hpp"

#include <algorithm>

namespace apiary {

land_registry::land_registry(const rules& laws, cell_directory& cells, worker_pool& pool,
                             const dimension_record& past, bool is_new)
    : laws_{laws}, cells_{cells}, pool_{pool}, storage_{past.contents, is_new} {
  for (const auto column : past.anchored)
    anchor(column);
  for (const auto column : past.forced)
    force({column, true});
}

void land_registry::add_player(uuid id, address connection) {
  ensure(players_.emplace(id, player_record{connection}).second, "a player joins twice");
}

void land_registry::remove_player(uuid id) {
  moved_.erase(id);
  auto gone = players_.extract(id);
  if (!gone || !gone.mapped().column)
    return;
  watch(gone.mapped(), std::nullopt);
  tickets_.remove(ticket_of_player(*gone.mapped().column));
  if (players_.empty())
    (*laws_.source)->drop_caches();
}

void land_registry::move_player(const located& where) {
  const auto found = players_.find(where.id);
  if (found == players_.end() || found->second.column == where.column)
    return;
  moved_.insert(where.id);
  if (const auto before = std::exchange(found->second.column, where.column))
    tickets_.move(ticket_of_player(*before), where.column);
  else
    tickets_.add(ticket_of_player(where.column));
  // A player always ticks: one who slept could move without being noticed.
  hurry_around(where.column);
}

std::optional<column_pos> land_registry::column_of_player(uuid id) const {
  const auto found = players_.find(id);
  return found != players_.end() ? found->second.column : std::nullopt;
}

std::vector<column_pos> land_registry::columns_of_players() const {
  std::vector<column_pos> columns;
  for (const auto& [id, record] : players_)
    if (record.column)
      columns.push_back(*record.column);
  std::ranges::sort(columns);
  return columns;
}

void land_registry::lend_awaited(std::span<const column_pos> wanted, parcel& lent) const {
  std::vector<column_pos> missing;
  for (const auto column : wanted)
    if (awaited_.contains(column) && tickets_.held(column))
      missing.push_back(column);
  if (missing.empty())
    return;
  auto made = (*laws_.source)->generate_all(missing, pool_);
  move_append(lent.columns, made);
}

void land_registry::anchor(column_pos column) {
  if (anchored_.insert(column).second)
    add_urgent({column});
}

void land_registry::force(const ticking_change& change) {
  const ticket claim{.centre = change.column, .grows = growth::if_edited};
  if (change.ticking && forced_.insert(change.column).second)
    add_urgent(claim);
  else if (!change.ticking && forced_.erase(change.column) > 0)
    tickets_.remove(claim);
}

void land_registry::release_holds() {
  for (const auto& held : std::exchange(holds_, {}))
    tickets_.remove(held);
}

std::vector<column_pos> land_registry::lapsed() const {
  auto columns = tickets_.lapsed();
  std::erase_if(columns, [this](column_pos column) { return awaited_.contains(column); });
  return columns;
}

std::vector<column_pos> land_registry::prepare(const parcel& changes) {
  for (const auto& row : changes.rows)
    move_player({row.id, row.column});
  auto [to_load, ticking] = tickets_.take_changes();
  move_append(demanded_.to_load, to_load);
  move_append(demanded_.ticking, ticking);

  auto unknown = demanded_.to_load;
  for (const auto& blocks : changes.columns)
    unknown.push_back(blocks->pos());
  for (const auto& row : changes.rows)
    unknown.push_back(row.column);
  std::erase_if(unknown, [this](column_pos column) { return storage_.knows(column); });
  std::ranges::sort(unknown);
  unknown.erase(std::unique(unknown.begin(), unknown.end()), unknown.end());
  return unknown;
}

void land_registry::commit(parcel changes) {
  load(take_due(changes));
  for (const auto& change : awaited_.grant(std::exchange(demanded_.ticking, {}))) {
    agenda_.set_ticking(change.column, change.ticking);
    cell_of(change.column).delivery().ticking.push_back(change);
  }
  for (const auto& gone : changes.withdrawn)
    cell_of(gone.column).delivery().withdrawn.push_back(gone);
  for (auto& blocks : changes.columns) {
    storage_.note_unsaved(blocks);
    if (!is_loaded(blocks->pos())) {
      storage_.keep(std::move(blocks));
      continue;
    }
    agenda_.note(*blocks);
    cell_of(blocks->pos()).delivery().columns.push_back(blocks);
  }
  for (auto& shown : changes.happenings)
    if (const auto column = column_of(shown.where); !players_.empty() && is_loaded(column))
      cell_of(column).delivery().happenings.push_back(std::move(shown));
  for (auto& row : changes.rows)
    route(std::move(row));
}

void land_registry::prepare_snapshot() {
  for (const auto id : std::exchange(moved_, {}))
    if (auto& record = players_.at(id);
        record.watched != record.column && record.connection != nobody_address)
      watch(record, record.column);
  for (const auto column : tickets_.take_evictions()) {
    auto& owner = cell_of(column);
    --owner.columns;
    owner.stale = true;
    if (awaited_.contains(column)) {
      awaited_.remove(column);
      continue;
    }
    agenda_.forget(column);
    owner.evicted.push_back(column);
  }
}

void land_registry::restore_viewers(cell_pos cell) {
  auto& viewers = cells_.at(cell).viewers;
  for (const auto& [id, record] : players_)
    if (record.watched && cells_in_view(*record.watched).contains(cell))
      viewers.push_back({record.connection, true, *record.watched});
  std::ranges::stable_sort(viewers, {}, &viewer::connection);
}

void land_registry::add_urgent(const ticket& claim) {
  tickets_.add(claim);
  hurry_around(claim.centre);
}

void land_registry::hurry_around(column_pos centre) {
  area<column_pos>::around(centre, ticket::margin).for_each([this](column_pos pos) { hurry(pos); });
}

ticket land_registry::ticket_of_player(column_pos column) const {
  return ticket::of_player(column, laws_.options.view_distance, laws_.options.simulation_distance);
}

area<cell_pos> land_registry::cells_in_view(column_pos centre) const {
  return laws_.grid().cells_of(area<column_pos>::around(centre, laws_.options.view_distance));
}

std::vector<column_ptr> land_registry::obtain(std::span<const column_pos> wanted) {
  std::vector<column_ptr> found;
  std::vector<column_pos> missing;
  for (const auto column : wanted)
    if (!found.emplace_back(storage_.take_column(column)))
      missing.push_back(column);
  if (missing.empty())
    return found;
  auto made = (*laws_.source)->generate_all(missing, pool_);
  auto next = made.begin();
  for (auto& blocks : found) {
    if (!blocks) {
      blocks = std::move(*next++);
      storage_.note_unsaved(blocks);
    }
  }
  return found;
}

std::vector<column_pos> land_registry::take_due(const parcel& changes) {
  std::vector<column_pos> due;
  for (const auto column : std::exchange(demanded_.to_load, {})) {
    // An awaited column counts, so that each cell that a player watches exists.
    ++cells_.find_or_add(laws_.grid().cell_of(column)).columns;
    if ((*laws_.source)->is_slow() && !storage_.has(column))
      awaited_.add(column);
    else
      due.push_back(column);
  }

  auto hurried = std::exchange(hurried_, {});
  if (awaited_.empty())
    return due;
  if (hurries_all_)
    hurried = awaited_.all();
  for (const auto& blocks : changes.columns) {
    awaited_.keep(blocks);
    hurried.push_back(blocks->pos());
  }
  for (const auto& row : changes.rows)
    hurried.push_back(row.column);
  for (const auto column : hurried) {
    if (!awaited_.contains(column))
      continue;
    due.push_back(column);
    if (auto made = awaited_.remove(column)) {
      storage_.note_unsaved(made);
      storage_.keep(std::move(made));
    }
  }
  return due;
}

void land_registry::load(std::span<const column_pos> due) {
  for (auto& blocks : obtain(due)) {
    const auto column = blocks->pos();
    agenda_.note(*blocks);
    cell_of(column).delivery().columns.push_back(std::move(blocks));
    auto waiting = storage_.take_rows(column);
    for (auto& row : waiting)
      route(std::move(row));
  }
}

void land_registry::route(packed_row row) {
  if (row.network_id == 0) {
    last_network_id_ = (last_network_id_ + 2) & std::numeric_limits<std::int32_t>::max();
    row.network_id = static_cast<std::int32_t>(last_network_id_);
  }
  if (is_loaded(row.column))
    cell_of(row.column).delivery().rows.push_back(std::move(row));
  else
    storage_.keep(std::move(row));
}

void land_registry::watch(player_record& watcher, std::optional<column_pos> centre) {
  const auto tell = [&](cell_pos cell, viewer change) {
    auto& record = cells_.at(cell);
    record.viewers.push_back(change);
    record.stale = true;
  };
  if (const auto before = std::exchange(watcher.watched, centre))
    cells_in_view(*before).for_each([&](cell_pos cell) {
      if (!centre || !cells_in_view(*centre).contains(cell))
        tell(cell, {watcher.connection});
    });
  if (centre)
    cells_in_view(*centre).for_each(
        [&](cell_pos cell) { tell(cell, {watcher.connection, true, *centre}); });
}

} // namespace apiary
