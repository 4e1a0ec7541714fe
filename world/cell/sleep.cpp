#include "world/cell/sleep.hpp"

#include "world/entity/entity_pass.hpp"

#include <algorithm>

namespace apiary {
namespace {

constexpr std::array pushing_layers{layer::mobs, layer::players};

/// Covers the rounding by which two tests for the same contact may differ.
constexpr double contact_margin = 1e-3;

box bounds_of(area<column_pos> columns, int min_y, int end_y) {
  return {corner_of({columns.min.x * 16, min_y, columns.min.z * 16}),
          corner_of({columns.max.x * 16 + 16, end_y, columns.max.z * 16 + 16})};
}

/// Which half blocks of a tile have a box over them. What reaches outside counts for the edge.
class footprints {
public:
  explicit footprints(tile_pos home)
      : corner_{corner_of({home.x, 0, home.z}) * blocks_per_tile_side} {}

  void add(const box& bounds) {
    const auto [first, last, bits] = place(bounds);
    for (auto z = first; z <= last; ++z)
      rows_[z] |= bits;
  }

  bool may_overlap(const box& bounds) const {
    const auto [first, last, bits] = place(bounds);
    std::uint64_t near = 0;
    for (auto z = first; z <= last; ++z)
      near |= rows_[z];
    return (near & bits) != 0;
  }

private:
  static constexpr int side = 2 * blocks_per_tile_side;

  /// Its first and last row, and its bits in them.
  std::tuple<int, int, std::uint64_t> place(const box& bounds) const {
    const auto half_block = [](double from_corner) {
      return std::clamp(static_cast<int>(2 * from_corner), 0, side - 1);
    };
    return {half_block(bounds.min.z - corner_.z), half_block(bounds.max.z - corner_.z),
            (std::uint64_t{2} << half_block(bounds.max.x - corner_.x))
                - (std::uint64_t{1} << half_block(bounds.min.x - corner_.x))};
  }

  vec3 corner_;
  std::array<std::uint64_t, side> rows_{};
};

void rouse_within(ecs::store& entities, const tile_map& tiles, const box& space) {
  std::vector<ecs::entity> found;
  // Feet may stand a column away from the part of the box that reaches in.
  tiles_of(space.columns().grown(1)).within(tiles.own_area()).for_each([&](tile_pos pos) {
    if (const auto* near = tiles.find(pos))
      near->for_each_row([&](ecs::row_ref row) {
        if (row.get<hitbox>().at(row.get<position>().value).overlaps(space))
          found.push_back(row.handle());
      });
  });
  for (const auto sleeper : found)
    rouse(entities, sleeper);
}

void rouse_body(ecs::store& entities, const body& sleeper) {
  if (const auto found = entities.find(sleeper.id))
    rouse(entities, *found);
}

void search_from_sleepers(ecs::store& entities, const tile& home, const surroundings& around,
                          std::ptrdiff_t& pairs_left) {
  for (const auto& sleeper : home.snapshot.bodies_of(layer::mobs)->bodies) {
    if (sleeper.stirred != 0 || pairs_left < 0)
      continue;
    bool is_touched = false;
    for (const auto kind : pushing_layers)
      around.for_each_body(kind, sleeper.bounds().grown(contact_margin), [&](const body& other) {
        --pairs_left;
        is_touched = is_touched || other.stirred != 0;
      });
    if (is_touched)
      rouse_body(entities, sleeper);
  }
}

void search_from_movers(ecs::store& entities, const tile& home, const surroundings& around,
                        std::ptrdiff_t& pairs_left) {
  footprints sleepers{home.pos};
  for (const auto& one : home.snapshot.bodies_of(layer::mobs)->bodies)
    if (one.stirred == 0)
      sleepers.add(one.bounds());
  const auto wake_touched = [&](const body& mover) {
    const auto bounds = mover.bounds().grown(contact_margin);
    if (!sleepers.may_overlap(bounds))
      return;
    around.for_each_body(layer::mobs, bounds, [&](const body& other) {
      if (--pairs_left >= 0 && other.stirred == 0 && tile_of(column_of(other.position)) == home.pos)
        rouse_body(entities, other);
    });
  };
  constexpr auto endless = static_cast<int>(2 * vertical_limit);
  const auto reach = bounds_of({column_of(home.pos, 0), column_of(home.pos, 3)}, -endless, endless)
                         .grown(home.snapshot.bodies_of(layer::mobs)->max_width);
  for (const auto kind : pushing_layers)
    around.for_each_body(kind, reach, [&](const body& mover) {
      if (mover.stirred != 0 && pairs_left >= 0)
        wake_touched(mover);
    });
}

} // namespace

void rouse(ecs::store& entities, ecs::entity sleeper) {
  const auto row = entities.row(sleeper);
  row.get<alarm>().rest_until = 0;
  if (row.get<lifetime>().running)
    entities.wake(sleeper);
}

void lull(ecs::store& entities, tile& home, ecs::table& rows, game_tick now) {
  auto* alarms = rows.values<alarm>();
  const auto* lifetimes = rows.values<const lifetime>();
  // Backwards, since a row that falls asleep trades places with the last one awake.
  for (auto row = rows.awake(); row-- > 0;) {
    const auto until_age = std::exchange(alarms[row].rest_until, 0);
    const auto age = lifetimes[row].age(now);
    if (until_age <= age + 1)
      continue;
    const auto sleeper = rows.entities()[row];
    if (until_age == rest::indefinitely().until_age) {
      alarms[row].timer = 0;
    } else {
      const auto due = now + (until_age - age);
      if (std::exchange(alarms[row].timer, due) != due)
        home.timers.push({due, sleeper});
    }
    entities.put_to_sleep(sleeper);
  }
}

void wake_on_timers(ecs::store& entities, tile& home, game_tick now) {
  for (; !home.timers.empty() && home.timers.top().due <= now; home.timers.pop()) {
    const auto [due, sleeper] = home.timers.top();
    // One that has moved to another tile is that tile's job's to touch.
    if (entities.is_in(sleeper, *home.entities) && entities.row(sleeper).get<alarm>().timer == due)
      rouse(entities, sleeper);
  }
}

bool may_be_touched(const tile& home, const std::array<tile*, 9>& around) {
  const auto has_sleeping_mobs = [](const auto& rows) {
    return rows->awake() < rows->size() && layer_of(*rows) == layer::mobs;
  };
  const auto has_movers = [](const tile* near) {
    return near != nullptr && std::ranges::any_of(pushing_layers, [&](layer kind) {
             const auto& list = near->snapshot.bodies_of(kind);
             return list && list->any_stirred;
           });
  };
  return home.snapshot.bodies_of(layer::mobs)
         && std::ranges::any_of(home.entities->tables(), has_sleeping_mobs)
         && std::ranges::any_of(around, has_movers);
}

void wake_on_touch(ecs::store& entities, const tile& home, const surroundings& around) {
  const auto& mobs = home.snapshot.bodies_of(layer::mobs)->bodies;
  // In a pile the pairs grow with the square, so it is cheaper to wake all, which does no harm.
  auto pairs_left = 16 * std::ssize(mobs) + 256;
  // A search from a sleeper costs as much as a look at the footprints from several movers.
  if (8 * std::ranges::count(mobs, 0, &body::stirred) < std::ssize(mobs))
    search_from_sleepers(entities, home, around, pairs_left);
  else
    search_from_movers(entities, home, around, pairs_left);
  if (pairs_left < 0)
    for (const auto& one : mobs)
      rouse_body(entities, one);
}

void wake_on_edit(ecs::store& entities, const tile_map& tiles, const column& before,
                  const column& after) {
  for (std::size_t index = 0; index < after.sections().size(); ++index) {
    if (before.sections()[index]->content_digest() == after.sections()[index]->content_digest())
      continue;
    const int min_y = after.about().extent.min_y + static_cast<int>(index) * 16;
    const auto edited = bounds_of({after.pos(), after.pos()}, min_y, min_y + 16);
    rouse_within(entities, tiles, edited.grown(ticking_subject::watched_margin));
  }
}

} // namespace apiary
