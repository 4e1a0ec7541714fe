#include "bench/plugins.hpp"

#include "actors/library/assembly.hpp"
#include "actors/simulation/client_packets.hpp"
#include "actors/simulation/simulated_cluster.hpp"
#include "bench/servers.hpp"
#include "examples/scene/child_process.hpp"
#include "world/cell/rule_book.hpp"
#include "world/game/vanilla.hpp"

#include <apiary/plugin.hpp>
#include <unistd.h>

#include <array>
#include <chrono>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace apiary::bench {
namespace {

constexpr int plugin_rounds = 9;
constexpr int plugin_ticks = 100;

/// The microseconds of CPU that a tick of each rival takes in one round, in which they take turns.
template <class... Ticks>
std::array<double, sizeof...(Ticks)> cpu_per_tick(int ticks_per_turn, const Ticks&... rivals) {
  const auto take_turn = [ticks_per_turn](const auto& tick) {
    const auto before = scene::cpu_time_of(getpid());
    for (int done = 0; done < ticks_per_turn; ++done)
      tick();
    return (scene::cpu_time_of(getpid()) - before).count() * 1e6 / plugin_ticks;
  };
  std::array<double, sizeof...(Ticks)> costs{};
  for (int done = 0; done < plugin_ticks; done += ticks_per_turn) {
    auto cost = costs.begin();
    ((*cost++ += take_turn(rivals)), ...);
  }
  return costs;
}

game_definition game_with_plugin(std::function<void(api::dimension&)> build) {
  api::builder parts;
  parts.add_dimension_plugin({"bench:plugin", std::move(build)});
  return plugins::assemble(parts, [](const std::string& line) { broken_invariant(line); });
}

// -- A loop ---------------------------------------------------------------------------------------

constexpr std::size_t loop_rows = 100'000;

struct drift {
  static constexpr std::string_view name = "bench:drift";
  api::vec3 offset;
};

struct wind {
  static constexpr std::string_view name = "bench:wind";
  api::vec3 speed{0.25, 0.5, 0.75};
};

/// The same two as a rule of the game's would have them.
struct own_drift {
  static constexpr std::string_view name = "bench:own_drift";
  drift value;
};

struct own_wind {
  static constexpr std::string_view name = "bench:own_wind";
  wind value;
};

constexpr auto blow = [](drift& moved, const wind& by) {
  moved.offset.x += by.speed.x;
  moved.offset.y += by.speed.y;
  moved.offset.z += by.speed.z;
};

[[gnu::noipa]] void blow_plainly(drift* moved, const wind* by, std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row)
    blow(moved[row], by[row]);
}

void blow_natively(ecs::query<own_drift, const own_wind> blown) {
  blown.for_each([](own_drift& moved, const own_wind& by) { blow(moved.value, by.value); });
}

/// Whole entities in a cell's tables, dealt out to so many tiles.
void fill_tiles(ecs::store& entities, const rules& laws, std::size_t tiles) {
  std::vector<ecs::group*> groups(tiles);
  for (auto& group : groups)
    group = &entities.add_group();
  for (std::size_t row = 0; row < loop_rows; ++row) {
    auto pig = *laws.make(*find_entity_type("pig"), {});
    pig.set(own_drift{}, own_wind{});
    entities.spawn({1, row}, pig, *groups[scramble(row) % tiles]);
  }
}

void measure_loop() {
  const auto game = game_with_plugin([](api::dimension& world) {
    world.outfit<drift>("pig");
    world.outfit<wind>("pig");
    world.add_system(api::stage::update, "blow", blow);
  });
  const rule_book book{{}, *game_data::load({}), game.plugins};
  const auto laws = book.reopen(book.built_in_dimensions().front());
  ecs::store penned;
  ecs::store strewn;
  fill_tiles(penned, *laws, 64);
  fill_tiles(strewn, *laws, 1024);
  std::vector<drift> drifts(loop_rows);
  const std::vector<wind> winds(loop_rows);

  ecs::schedule native{"Native"};
  native.add("blow", blow_natively);
  ensure(native.build().has_value(), "a single system has no order");

  series each_row, over_plain, strewn_over_plain, over_native;
  for (int round = 0; round < plugin_rounds; ++round) {
    // In long turns, so that each finds its rows in the cache.
    const auto [plain, in_pen, in_field, natively] = cpu_per_tick(
        plugin_ticks, [&] { blow_plainly(drifts.data(), winds.data(), loop_rows); },
        [&] { laws->update.run(penned, inline_pool()); },
        [&] { laws->update.run(strewn, inline_pool()); },
        [&] { native.run(strewn, inline_pool()); });
    each_row.add(plain * 1000 / loop_rows);
    over_plain.add(in_pen / plain);
    strewn_over_plain.add(in_field / plain);
    over_native.add(in_field / natively);
  }
  fmt::print("A plugin's loop over 100,000 entities, on one thread\n");
  each_row.print("a plain loop over arrays, ns of CPU a row");
  over_plain.print("the plugin's over that, in 64 tiles", "at most 1.2");
  strewn_over_plain.print("in 1,024 tiles", "at most 1.2");
  over_native.print("there, over the same as a rule of the game");
}

// -- Events ---------------------------------------------------------------------------------------

/// Players who each take some steps in every tick, and place or break a block.
class building_site {
public:
  static constexpr int builders = 4;
  static constexpr int steps = 9;

  explicit building_site(const game_definition& game) : cluster_{game, {.saving = never_saving}} {
    namespace packets = simulation::packets;
    cluster_.run("gamerule random_tick_speed 0");
    for (int number = 0; number < builders; ++number) {
      const auto name = name_of_builder(number);
      const auto& seen = cluster_.join(name);
      cluster_.run_frames();
      cluster_.run(fmt::format("tp {} {} -60 0", name, number * spacing));
      cluster_.settle();
      for (auto packet : {packets::accept_teleportation(seen.teleport_id), packets::player_loaded(),
                          packets::conjure("glass", 1)})
        cluster_.send(name, std::move(packet));
    }
    for (int done = 0; done < plugin_ticks; ++done)
      tick();
    messages_ = 0;
  }

  void tick() {
    namespace packets = simulation::packets;
    using enum protocol::serverbound::player_action::kind;
    places_ = !places_;
    for (int number = 0; number < builders; ++number) {
      const auto name = name_of_builder(number);
      const int x = number * spacing;
      for (int step = 0; step < steps; ++step)
        cluster_.send(name, packets::move({x + 0.1 * step, -60, 0.5}));
      cluster_.send(name, places_ ? packets::use_item_on({x, -61, 3}, face::up)
                                  : packets::action(start_destroy_block, {x, -60, 3}));
    }
    cluster_.run_frames();
    messages_ += cluster_.take_trace().events().size();
  }

  /// Between actors, since the last call.
  double take_messages() { return static_cast<double>(std::exchange(messages_, 0)); }

private:
  static constexpr int spacing = 64;
  static constexpr save_intervals never_saving{std::chrono::hours{24}, std::chrono::hours{24}};

  static std::string name_of_builder(int number) { return fmt::format("builder{}", number); }

  simulation::simulated_cluster cluster_;
  bool places_ = false;
  std::size_t messages_ = 0;
};

template <class... Events>
game_definition game_that_hears(std::size_t& heard) {
  return game_with_plugin([&heard](api::dimension& world) {
    (world.veto<Events>([](const auto&, const auto&) { return api::allow(); }), ...);
    (world.on<Events>([&heard](const auto&, auto&) { ++heard; }), ...);
  });
}

void measure_events() {
  namespace events = api::events;
  std::size_t heard = 0;
  building_site bare{game::vanilla()};
  building_site elsewhere{game_that_hears<events::chat>(heard)};
  building_site listening{
      game_that_hears<events::move, events::break_block, events::place_block>(heard)};

  constexpr int events_per_tick = (building_site::steps + 1) * building_site::builders;
  series without, unheard, more_messages, each;
  for (int round = 0; round < plugin_rounds; ++round) {
    heard = 0;
    // In short turns, since the difference is less than what a busy machine does to a round.
    const auto [plain, deaf, hearing] = cpu_per_tick(
        10, [&] { bare.tick(); }, [&] { elsewhere.tick(); }, [&] { listening.tick(); });
    without.add(plain);
    unheard.add(deaf / plain);
    more_messages.add((elsewhere.take_messages() - bare.take_messages()) / plugin_ticks);
    each.add((hearing - plain) / events_per_tick);
    ensure(heard == events_per_tick * plugin_ticks, "the builders do not all move and build");
  }
  fmt::print("4 players who take 9 steps, and place or break a block, in every tick\n");
  without.print("us of CPU a tick without a plugin");
  unheard.print("with one that hears only chat, over that", "at most 1");
  more_messages.print("messages a tick that it adds", "none");
  each.print("us that a veto and a handler add to an event");
}

} // namespace

void measure_plugins() {
  measure_loop();
  measure_events();
}

} // namespace apiary::bench
