// Natural spawning. Each player has a stack of blocks tried now and then.

#include "world/game/mobs/spawning.hpp"

#include "world/base/directions.hpp"
#include "world/base/trig.hpp"
#include "world/data/block_facts.hpp"
#include "world/data/light_facts.hpp"
#include "world/data/registries.hpp"
#include "world/game/blocks/room.hpp"
#include "world/game/blocks/sky.hpp"
#include "world/game/mobs/census.hpp"
#include "world/game/mobs/parts.hpp"
#include "world/game/mobs/sheep.hpp"
#include "world/game/rules/plugins.hpp"
#include "world/game/state/difficulty.hpp"
#include "world/gen/base/pack.hpp"
#include "world/owner/common_state.hpp"

namespace apiary::game {
namespace {

constexpr double least_distance_of_spawns = 24;
/// For the 17x17 columns around a player.
constexpr int most_monsters = 70;
/// Animals stay for good, so they come only where there are none within this distance.
constexpr double room_of_a_herd = 32;

struct spawn_attempt {
  static constexpr std::string_view name = "apiary:spawn_attempt";

  block_pos stack;
  bool of_monsters = false;
};

/// What the data pack's biomes say.
struct spawn_lists {
  struct entry {
    std::optional<entity_type> type;
    int weight, least, most;
  };

  using by_kind = std::array<std::vector<entry>, 2>;

  explicit spawn_lists(const game_data& data) {
    for (const auto biome : entry_names("worldgen/biome")) {
      gen::pack reader{data};
      auto& lists = by_biome.emplace_back();
      if (!reader.has("biome", biome))
        continue;
      lists.emplace();
      const auto spawners = reader.open("biome", biome)["spawners"];
      for (const bool of_monsters : {false, true})
        if (const auto listed = spawners[of_monsters ? "monster" : "creature"]; listed.exists())
          for (const auto& one : listed.items())
            lists->at(of_monsters ? 1 : 0)
                .push_back({find_entity_type(one["type"].string()),
                            one["weight"].integer(0, 1'000'000), one["minCount"].integer(0, 64),
                            one["maxCount"].integer(0, 64)});
    }
  }

  /// Empty for a biome that the pack lacks.
  std::vector<std::optional<by_kind>> by_biome;
};

const spawn_lists::entry* draw_kind(work_site& site, block_pos where, bool of_monsters,
                                    keyed_random& random) {
  const auto& all = site.laws.data.derived<spawn_lists>().by_biome;
  const auto biome = site.world.biome_at(where);
  const auto* lists = &all.at(biome);
  if (!*lists && site.laws.dimension.is_overworld()
      && biome != find_entry("worldgen/biome", "the_void"))
    lists = &all.at(static_cast<std::size_t>(*find_entry("worldgen/biome", "plains")));
  if (!*lists)
    return nullptr;
  const spawn_lists::entry* drawn = nullptr;
  std::uint32_t total = 0;
  for (const auto& one : (*lists)->at(of_monsters ? 1 : 0))
    if (total += one.weight; std::cmp_less(random.below(total), one.weight))
      drawn = &one;
  return drawn != nullptr && drawn->type && species_of(*drawn->type) != nullptr ? drawn : nullptr;
}

bool is_dark_enough(work_site& site, block_pos feet) {
  auto random = site.random("gloom");
  if (site.laws.dimension.type == "minecraft:the_nether")
    return !is_lit(site, feet, 8);
  const auto sky = sky_light(site, feet);
  return std::cmp_less_equal(sky, random.below(32))
         && sky - sky_darkening(site) <= static_cast<int>(random.below(8))
         && !is_lit(site, feet, 1, full_light);
}

bool is_crowded(work_site& site, block_pos where, bool of_monsters) {
  const auto middle = centre_of(where);
  const auto is_within = [&](vec3 point, double distance) {
    return length_squared(point - middle) < distance * distance;
  };
  if (const auto& spawn = site.shared.get<world_spawn>().place;
      spawn.dimension == site.laws.dimension.key
      && is_within(spawn.feet(), least_distance_of_spawns))
    return true;
  return std::ranges::any_of(
      site.world.entities_in(
          box::of(where).grown(of_monsters ? least_distance_of_spawns : room_of_a_herd)),
      [&](ecs::row_ref near) {
        if (const auto* person = near.find<player>())
          return person->may_touch()
                 && is_within(near.get<position>().value, least_distance_of_spawns);
        const auto* kind = species_of(near.get<identity>().type);
        return !of_monsters && kind != nullptr && !kind->is_monster();
      });
}

/// One of the places in the stack where something could stand. For animals, the highest.
std::optional<block_pos> choose_floor(work_site& site, block_pos stack, bool any,
                                      keyed_random& random) {
  const auto extent = site.world.extent();
  std::optional<block_pos> chosen;
  std::uint32_t seen = 0;
  for (stack.y = extent.min_y + extent.height - 1; stack.y > extent.min_y && (any || !chosen);
       --stack.y)
    if (site.at(below(stack)) != air && has_standing_room(site, stack, 1)
        && random.below(++seen) == 0)
      chosen = stack;
  return chosen;
}

void try_spawning(work_site& site, const spawn_attempt& attempt) {
  const auto host = site.world.find(site.source);
  auto random = site.random("spawning");
  const auto floor = host && site.is_open(attempt.stack)
                         ? choose_floor(site, attempt.stack, attempt.of_monsters, random)
                         : std::nullopt;
  const auto* kind = floor ? draw_kind(site, *floor, attempt.of_monsters, random) : nullptr;
  if (kind == nullptr
      || length_squared(centre_of(*floor) - host->get<position>().value)
             > range_of_monsters * range_of_monsters)
    return;
  const auto stray = [&] { return static_cast<int>(random.below(7)) - 3; };
  std::set<block_pos> places;
  for (auto left =
           kind->least + static_cast<int>(random.below(std::max(kind->most - kind->least, 0) + 1));
       left > 0; --left)
    if (const auto feet = *floor + block_pos{stray(), 0, stray()};
        suits_spawning(site, *kind->type, feet, true))
      places.insert(feet);
  std::erase_if(places,
                [&](block_pos feet) { return is_crowded(site, feet, attempt.of_monsters); });
  for (const auto feet : places)
    if (spawn_mob(site, *kind->type, feet) && attempt.of_monsters)
      site.ask<mob_census>(count_monster{site.laws.dimension.key, tile_of(column_of(feet))});
}

bool has_room_for_monsters(const ticking_subject& self, vec3 feet, int columns, const rules& laws) {
  const auto& census = self.global<mob_census>();
  const auto* counted = census.find(laws.dimension.key, self.now().tick);
  // In the tick after the players' the monsters have yet to report.
  if (counted == nullptr || self.now().tick == census.taken_at + 1
      || !self.global<game_rules>().enabled("spawn_monsters")
      || self.global<world_difficulty>().level == protocol::clientbound::difficulty::peaceful)
    return false;
  const auto around = tiles_of(area<column_pos>::around(column_of(feet), 8));
  int count = 0;
  for (auto entry = counted->monsters.lower_bound(around.min);
       entry != counted->monsters.end() && entry->first.x <= around.max.x; ++entry)
    count += around.contains(entry->first) ? entry->second : 0;
  return count * 17 * 17 < most_monsters * (2 * columns + 1) * (2 * columns + 1);
}

/// Players who stand together have the same land around them, so they share its attempts.
bool has_turn(const ticking_subject& self, vec3 feet) {
  constexpr double together = 16;
  std::uint32_t company = 0;
  self.touching().for_each_body(layer::players, box{feet, feet}.grown(together),
                                [&](const body& /*one*/) { ++company; });
  return self.random("turn to invite").below(company) == 0;
}

void invite_mobs(const ticking_subject& self, const player& state, vec3 feet, const rules& laws) {
  constexpr game_tick ticks_between_monsters = 10;
  constexpr game_tick ticks_between_animals = 100;
  const bool of_monsters = self.age() % ticks_between_monsters == 0;
  if ((!of_monsters && self.age() % ticks_between_animals != 1)
      || state.mode == game_mode::spectator || !self.global<game_rules>().enabled("spawn_mobs"))
    return;
  // Only where they will tick.
  const int columns = std::min({laws.options.simulation_distance, laws.options.view_distance, 8});
  if (!has_turn(self, feet) || (of_monsters && !has_room_for_monsters(self, feet, columns, laws)))
    return;
  auto random = self.random("invitation");
  const double range = 16.0 * columns;
  const auto stack =
      block_of({feet.x + random.between(-range, range), 0, feet.z + random.between(-range, range)});
  self.propose(stack, spawn_attempt{stack, of_monsters}, {.reach = 18});
}

} // namespace

bool suits_spawning(work_site& site, entity_type type, block_pos feet, bool needs_ground) {
  const auto [width, height] = entity_size(type);
  const int spread = width > 1 ? 1 : 0;
  const auto ground = site.at(below(feet));
  if (!site.is_open(feet)
      || (needs_ground
          && (!has_standing_room(site, feet, 1) || !is_conductor(ground) || hardness(ground) < 0)))
    return false;
  for (int y = 0; static_cast<float>(y) < height; ++y)
    for (int z = -spread; z <= spread; ++z)
      for (int x = -spread; x <= spread; ++x)
        if (const auto state = site.at(feet + block_pos{x, y, z});
            !collision_shape(state).empty() || holds_fluid(state))
          return false;
  const auto* kind = species_of(type);
  if (kind != nullptr && !kind->is_monster())
    return block_name(ground) == "grass_block" && is_lit(site, feet, 9);
  return kind == nullptr || kind->built.is_fireproof || is_dark_enough(site, feet);
}

bool spawn_mob(work_site& site, entity_type type, block_pos feet, const nbt::value& data) {
  auto made = site.laws.make(type, corner_of(feet) + vec3{0.5, 0, 0.5}, data);
  if (!made)
    return false;
  auto random = site.random("newcomer");
  const auto yaw = static_cast<float>(random.between(-180, 180));
  made->set(facing{yaw, 0, yaw});
  // One in five is gray, light gray, brown or black.
  if (auto* wool = made->find<fleece>();
      wool != nullptr && data.find("Color") == nullptr && random.below(5) == 0)
    wool->colour = std::array<std::uint8_t, 4>{7, 8, 12, 15}.at(random.below(4));
  site.world.spawn(*made);
  return true;
}

void add_spawning(rules& laws) {
  if (!laws.options.natural_spawning)
    return;
  order_entity_sets(laws);
  watch_sky(laws);
  laws.fixed_update
      .add("invite_mobs",
           [&laws](const ticking_subject& self, const player& state, const position& feet) {
             invite_mobs(self, state, feet.value, laws);
           })
      .in_set(sets::react);
  laws.block_events.on<spawn_attempt>(try_spawning);
}

} // namespace apiary::game
