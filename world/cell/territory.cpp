#include "world/cell/territory.hpp"

#include "world/cell/random_ticks.hpp"
#include "world/cell/sleep.hpp"
#include "world/entity/player.hpp"

#include <algorithm>

namespace apiary {
namespace {

column_pos column_under(ecs::row_ref row) {
  return column_of(row.get<position>().value);
}

/// Where a column is absent, only players move: all else waits for it.
bool ticks(const tile& home, std::size_t slot, bool is_player) {
  return home.ticking[slot] && (is_player || !home.snapshot.columns[slot]->about().absent);
}

bool stays(const tile& home, column_pos column, bool is_player) {
  return tile_of(column) == home.pos && ticks(home, slot_in_tile(column), is_player);
}

/// Keeps a rule's stray arithmetic from putting an entity where no column can be.
void keep_in_world(vec3& feet) {
  ensure(!std::isnan(feet.x + feet.y + feet.z), "a system has made a position that is no number");
  feet = clamp_to_world(feet);
}

} // namespace

territory::territory(const rules& laws, cell_pos cell)
    : laws_{laws}, now_{.seed = laws.options.seed}, tiles_{laws.grid(), cell, entities_} {
  entities_.provide(now_);
}

game_tick territory::next_due() const {
  auto due = never;
  for (const auto* own : tiles_.inhabited()) {
    if (own->entities->awake() > 0)
      return now_.tick + 1;
    if (!own->timers.empty())
      due = std::min(due, own->timers.top().due);
  }
  return due;
}

void territory::accept(const parcel& delivery) {
  for (const auto& [id, column] : delivery.withdrawn) {
    const auto held = entities_.find(id);
    ensure(held.has_value(), "an entity is withdrawn from a cell that does not own it");
    entities_.despawn(*held);
  }
  for (const auto& blocks : delivery.columns)
    install(tiles_.find_or_add(tile_of(blocks->pos())), blocks->pos(), blocks);
  for (const auto& [column, ticking, grows] : delivery.ticking) {
    auto* home = tiles_.find_loaded(column);
    ensure(home != nullptr, "a column that is not loaded is told to tick");
    home->grows[slot_in_tile(column)] = grows;
    note_growth(*home, slot_in_tile(column), laws_.blocks);
    home->ticking[slot_in_tile(column)] = ticking;
    for (const auto resident : standing_in(*home, column))
      settle_in(*home, resident);
  }
  for (const auto& row : delivery.rows) {
    auto* home = tiles_.find_loaded(row.column);
    ensure(home != nullptr, "an entity is sent to a column that its cell has not loaded");
    const auto arrival = unpack(*home, row);
    index_.add(entities_, arrival);
    settle_in(*home, arrival);
  }
  for (const auto& shown : delivery.happenings) {
    tiles_.find_loaded(column_of(shown.where))->happenings.push_back(shown);
    unshown_.insert(column_of(shown.where));
  }
}

void territory::note_shown() {
  for (const auto column : std::exchange(unshown_, {}))
    if (auto* home = tiles_.find(tile_of(column)))
      home->happenings.clear();
}

void territory::install(tile& home, column_pos pos, column_ptr blocks) {
  auto& held = home.snapshot.columns[slot_in_tile(pos)];
  // No entity that ticks is near a column that comes or goes, so only edits can concern one.
  if (held && blocks)
    wake_on_edit(entities_, tiles_, *held, *blocks);
  held = std::move(blocks);
  unshown_.insert(pos);
  for (auto* near : tiles_.around(home.pos))
    if (near != nullptr)
      near->window.reset();
  if (home.entities == nullptr)
    return;
  home.changed_columns.set(slot_in_tile(pos));
  tiles_.note_change(home);
  note_growth(home, slot_in_tile(pos), laws_.blocks);
}

parcel territory::lend(const selection& wanted) {
  parcel lent;
  for (const auto column : wanted.columns)
    if (const auto* home = tiles_.find_loaded(column))
      lent.columns.push_back(home->snapshot.columns[slot_in_tile(column)]);

  std::vector<ecs::entity> chosen;
  for (const auto column : wanted.entities_in)
    if (const auto* home = tiles_.find_loaded(column))
      std::ranges::copy(standing_in(*home, column), std::back_inserter(chosen));
  for (const auto id : wanted.entities)
    if (const auto held = entities_.find(id))
      chosen.push_back(*held);
  index_.find(entities_, wanted, chosen);
  if (wanted.all_entities || wanted.everything)
    for (const auto* own : tiles_.inhabited())
      own->for_each_row([&](ecs::row_ref row) { chosen.push_back(row.handle()); });
  if (wanted.everything)
    for (const auto* own : tiles_.own())
      std::ranges::copy_if(
          own->snapshot.columns, std::back_inserter(lent.columns),
          [](const column_ptr& blocks) { return blocks && blocks->about().modified; });

  std::ranges::sort(chosen);
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  for (const auto held : chosen)
    lent.rows.push_back(pack(entities_.row(held)));
  return lent;
}

std::vector<packed_row> territory::lend_rows_in(column_pos column) const {
  std::vector<packed_row> rows;
  if (const auto* home = tiles_.find_loaded(column))
    for (const auto resident : standing_in(*home, column))
      rows.push_back(pack(entities_.row(resident)));
  return rows;
}

std::optional<packed_row> territory::lend_row(uuid id) const {
  const auto held = entities_.find(id);
  return held ? std::optional{pack(entities_.row(*held))} : std::nullopt;
}

parcel territory::evict(std::span<const column_pos> columns) {
  parcel evicted;
  for (const auto column : columns) {
    auto* home = tiles_.find_loaded(column);
    ensure(home != nullptr, "a column is evicted from a cell that has not loaded it");
    const auto slot = slot_in_tile(column);
    for (const auto resident : standing_in(*home, column))
      evicted.rows.push_back(take(resident));
    evicted.columns.push_back(home->snapshot.columns[slot]);
    if (home->ticking[slot])
      evicted.ticking.push_back({column, true, home->grows[slot]});
    home->ticking.reset(slot);
    home->grows[slot] = growth::none;
    install(*home, column, nullptr);
  }
  return evicted;
}

parcel territory::evict_all() {
  std::vector<column_pos> loaded;
  for (const auto* own : tiles_.own())
    for (const auto& blocks : own->snapshot.columns)
      if (blocks)
        loaded.push_back(blocks->pos());
  return evict(loaded);
}

packed_row territory::take(ecs::entity leaving) {
  auto row = pack(entities_.row(leaving));
  entities_.despawn(leaving);
  return row;
}

std::vector<traveller> territory::take_travellers() {
  std::vector<ecs::entity> bound;
  entities_.for_each_table([&](const ecs::table& rows) {
    if (rows.has<bound_for>())
      std::ranges::copy(rows.entities(), std::back_inserter(bound));
  });
  std::vector<traveller> leaving;
  for (const auto one : bound) {
    auto destination = std::move(entities_.row(one).get<bound_for>().dimension);
    keep_in_world(entities_.row(one).get<position>().value);
    entities_.remove(one, ecs::component_id<bound_for>());
    leaving.push_back({std::move(destination), take(one)});
  }
  return leaving;
}

bool territory::is_settled() const {
  for (const auto* home : tiles_.inhabited()) {
    for (const auto& rows : home->entities->tables()) {
      if (rows->has<bound_for>() && rows->size() > 0)
        return false;
      for (const auto& [feet] : std::span{rows->values<const position>(), rows->awake()})
        if (clamp_to_world(feet) != feet || !stays(*home, column_of(feet), rows->has<player>()))
          return false;
    }
  }
  return entities_.default_group().size() == 0;
}

territory::departures territory::regroup(worker_pool& pool, bool tick_ends) {
  std::vector<strays> found(tiles_.inhabited().size());
  parallel_for(pool, found.size(), [&](std::size_t index) {
    found[index] = find_strays(*tiles_.inhabited()[index], tick_ends);
  });

  departures leaving;
  for (auto& [entities, players] : found) {
    move_append(leaving.players, players);
    for (const auto stray : entities) {
      if (auto* home = tiles_.find_loaded(column_under(entities_.row(stray))))
        settle_in(*home, stray);
      else
        leaving.rows.push_back(take(stray));
    }
  }
  // What systems spawn has no tile and no network id. The dimension gives it both.
  for (const auto& rows : entities_.default_group().tables()) {
    while (rows->size() > 0) {
      keep_in_world(rows->values<position>()->value);
      leaving.rows.push_back(take(rows->entities().front()));
    }
  }
  return leaving;
}

territory::strays territory::find_strays(tile& home, bool tick_ends) {
  strays found;
  for (const auto& rows : home.entities->tables()) {
    if (rows->awake() == 0)
      continue;
    auto* positions = rows->values<position>();
    const bool are_players = rows->has<player>();
    for (std::size_t row = 0; row < rows->awake(); ++row) {
      keep_in_world(positions[row].value);
      const auto column = column_of(positions[row].value);
      if (are_players)
        found.players.push_back({rows->ids()[row], column});
      if (!stays(home, column, are_players))
        found.entities.push_back(rows->entities()[row]);
    }
    if (tick_ends && !laws_.keeps_awake(rows->signature()))
      lull(entities_, home, *rows, now_.tick);
  }
  return found;
}

std::vector<ecs::entity> territory::standing_in(const tile& home, column_pos column) const {
  std::vector<ecs::entity> residents;
  home.for_each_row([&](ecs::row_ref row) {
    if (column_under(row) == column)
      residents.push_back(row.handle());
  });
  return residents;
}

ecs::entity territory::unpack(tile& home, const packed_row& row) {
  if (!entities_.find(row.id))
    return unpack_into(entities_, tiles_.inhabit(home), row).handle();
  // Worlds from other servers can hold one UUID twice, in chunks that are loaded at different
  // times.
  auto twin = row;
  twin.id = keyed_random{now_.seed, now_.tick, row.id, "twin"}.derive_uuid(0);
  return unpack(home, twin);
}

void territory::settle_in(tile& home, ecs::entity arrival) {
  entities_.move_to(arrival, tiles_.inhabit(home));
  const auto row = entities_.row(arrival);
  const bool ticking = ticks(home, slot_in_tile(column_under(row)), row.rows->has<player>());
  row.get<lifetime>().set_running(ticking, now_.tick);
  row.get<alarm>() = {};
  if (!ticking)
    entities_.put_to_sleep(arrival);
}

packed_row territory::pack(ecs::row_ref row) const {
  const stopped_clock pause{row, now_.tick};
  return pack_row(row);
}

} // namespace apiary
