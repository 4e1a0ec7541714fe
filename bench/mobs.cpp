#include "bench/mobs.hpp"

#include "actors/simulation/client_packets.hpp"
#include "actors/simulation/simulated_cluster.hpp"
#include "bench/floor.hpp"
#include "bench/servers.hpp"
#include "world/base/trig.hpp"
#include "world/game/mobs/intent.hpp"
#include "world/game/mobs/species.hpp"
#include "world/game/vanilla.hpp"

#include <unistd.h>

namespace apiary::bench {
namespace {

constexpr int mob_count = 10'000;
constexpr int runner_count = 20;

/// A flat world at night, on one thread, with plots of 64x64 blocks in four rows.
class mob_field {
public:
  mob_field() : cluster_{game_, setup()} {
    for (const auto* line :
         {"time set midnight", "gamerule advance_time false", "gamerule max_entity_cramming 0",
          "gamerule spawn_mobs false", "forceload add 0 0 159 255", "forceload add 160 0 319 255"})
      cluster_.run(line);
  }

  void strew(std::span<const std::string_view> kinds) {
    keyed_random random{1, 0, {}, "mobs"};
    for (int made = 0; made < mob_count; ++made) {
      const auto feet = middle_of(made % runner_count)
                        + vec3{random.between(-16, 16), 0, random.between(-16, 16)};
      cluster_.submit(fmt::format("summon {} {:.3f} -60 {:.3f}",
                                  kinds[made / runner_count % kinds.size()], feet.x, feet.z));
    }
  }

  /// They walk in circles, a little faster than a zombie, and cannot be harmed.
  void add_runners() {
    for (; runners_ < runner_count; ++runners_) {
      const auto name = name_of_runner(runners_);
      const auto& seen = cluster_.join(name);
      const auto start = place_of_runner(runners_);
      cluster_.run(fmt::format("tp {} {:.6f} -60 {:.6f}", name, start.x, start.z));
      cluster_.run_frames(2);
      cluster_.settle();
      cluster_.send(name, simulation::packets::accept_teleportation(seen.teleport_id));
      cluster_.client_of(name)->stop_reading();
    }
    cluster_.run("effect give @a resistance infinite 4");
  }

  scene::tick_cost run(int ticks) {
    const auto visits = cluster_.inspect("").counts.visits;
    const auto before = scene::cpu_time_of(getpid());
    for (int done = 0; done < ticks; ++done, ++steps_) {
      for (int runner = 0; runner < runners_; ++runner)
        cluster_.send(name_of_runner(runner), simulation::packets::move(place_of_runner(runner)));
      cluster_.run_frames();
    }
    const auto spent = scene::cpu_time_of(getpid()) - before;
    return {.cpu_milliseconds = spent.count() * 1e3 / ticks,
            .visits =
                static_cast<double>(cluster_.inspect("").counts.visits - visits) / (ticks + 1)};
  }

  double count_hunters() {
    return static_cast<double>(
        std::ranges::count_if(cluster_.inspect("@e[type=zombie]").entities, [](const auto& entry) {
          return entry.second.components.template find<game::intent>() != nullptr;
        }));
  }

private:
  static simulation::cluster_setup setup() {
    return {.world = {.default_mode = game_mode::survival,
                      .view_distance = 4,
                      .simulation_distance = 4,
                      .natural_spawning = true},
            .saving = {std::chrono::hours{24}, std::chrono::hours{24}},
            .watches_mail = false};
  }

  static std::string name_of_runner(int number) { return fmt::format("runner{}", number); }
  static vec3 middle_of(int plot) {
    return corner_of({32 + plot / 4 * 64, -60, 32 + plot % 4 * 64});
  }

  vec3 place_of_runner(int number) const {
    return middle_of(number) + view_vector(static_cast<float>(steps_ % 360), 0) * 12;
  }

  game_definition game_ = game::vanilla();
  simulation::simulated_cluster cluster_;
  int runners_ = 0;
  int steps_ = 0;
};

void measure_idle_mobs() {
  std::vector<std::string_view> kinds;
  for (const auto* kind : game::all_species())
    kinds.push_back(kind->type);
  mob_field field;
  field.strew(kinds);
  field.run(4 * warm_up_ticks);
  series visits;
  for (int round = 0; round < rounds; ++round)
    visits.add(field.run(1200).visits);
  fmt::print("10,000 mobs of all kinds, and no player\n");
  visits.print("visits a tick, for timers");
}

void measure_chase() {
  floor_loop floor{mob_count, 112};
  floor.nanoseconds_per_box(warm_up_ticks);
  mob_field field;
  field.add_runners();
  field.strew(std::to_array<std::string_view>({"zombie"}));
  field.run(warm_up_ticks);
  series hunters, box, zombie, over_floor;
  for (int round = 0; round < rounds; ++round) {
    const auto floor_cost = floor.nanoseconds_per_box(ticks_per_round);
    const auto cost = field.run(ticks_per_round).cpu_milliseconds * 1e6 / mob_count;

    box.add(floor_cost);
    zombie.add(cost);
    over_floor.add(cost / floor_cost);
  }
  hunters.add(field.count_hunters());
  fmt::print("10,000 zombies after 20 players\n");
  hunters.print("zombies that hunt at the end");
  box.print("the floor, ns of CPU a box");
  zombie.print("the server, ns of CPU a zombie");
  over_floor.print("the server over the floor", "at most 10");
}

} // namespace

void measure_mobs() {
  measure_chase();
  measure_idle_mobs();
}

} // namespace apiary::bench
