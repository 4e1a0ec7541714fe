// The scenes with real clients. Servers that keep real time cannot take turns, so a peer runs
// just after Apiary, and ratios are of their medians.

#include "bench/players.hpp"

#include "bench/critical_path.hpp"
#include "bench/floor.hpp"
#include "bench/hitting.hpp"
#include "bench/peer.hpp"
#include "bench/servers.hpp"
#include "bench/session_mock.hpp"
#include "bench/swarm/swarm.hpp"

#include <numeric>

namespace apiary::bench {
namespace {

using namespace std::chrono_literals;

constexpr int paced_rounds = 5;
constexpr int ticks_per_paced_round = 60;
constexpr auto time_to_arrive = 90s;
/// For columns to be sent.
constexpr int settling_ticks = 120;

constexpr meadow spread_out{.players = 1000, .spacing = 128};
constexpr meadow throng{.players = 1000, .spacing = 1.5};
constexpr tracing hardly_serial{.serial_target = "under 2"};

double percentile(std::vector<double> values, std::size_t share) {
  std::ranges::sort(values);
  return values.at(std::min(values.size() * share / 100, values.size() - 1));
}

/// The rounds of one server.
class paced_figures {
public:
  /// `play` returns the times of a round's ticks, and `server_cpu` what the server has used so far.
  template <class Play, class Cpu>
  paced_figures(const swarm& bots, Play play, Cpu server_cpu) {
    for (int round = 0; round < paced_rounds; ++round) {
      const auto started = std::chrono::steady_clock::now();
      const auto before = bots.count();
      const auto cpu_before = server_cpu();
      const std::vector<double> ticks = play();
      const auto after = bots.count();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
      const auto used = server_cpu() - cpu_before;
      cpu.add(used / 1ms / static_cast<double>(ticks.size()));
      cpu_by_step.add(used / 1us / static_cast<double>(after.steps - before.steps));
      rate_.add(static_cast<double>(ticks.size()) / taken.count());
      sent_.add(100.0 * static_cast<double>(after.steps - before.steps)
                / static_cast<double>(after.steps_due - before.steps_due));
      received_.add(static_cast<double>(after.bytes_received - before.bytes_received)
                    / taken.count() / (1 << 20));
      swarm_cpu_.add(100 * (after.cpu - before.cpu) / taken);
      ticks_.insert(ticks_.end(), ticks.begin(), ticks.end());
      if (round > 0)
        later_ticks_.insert(later_ticks_.end(), ticks.begin(), ticks.end());
    }
    const auto last = bots.count();
    stayed_ = last.in_world - last.dropped;
  }

  struct targets {
    std::string_view slow_tick;
    std::string_view rate;
  };

  void print(std::string_view server, const targets& wanted = {}) const {
    const auto its = [&](std::string_view label) { return fmt::format("{}: {}", server, label); };
    print_figure(its("players at the end"), static_cast<double>(stayed_));
    cpu.print(its("ms of CPU a tick"));
    rate_.print(its("ticks a second"), wanted.rate);
    print_figure(its("median tick, ms"), percentile(ticks_, 50));
    print_figure(its("99th-percentile tick, ms"), percentile(ticks_, 99), wanted.slow_tick);
    print_figure(its("that of the last four rounds"), percentile(later_ticks_, 99));
    sent_.print(its("% of its steps that the swarm sent"));
    received_.print(its("MiB a second that the swarm got"));
    swarm_cpu_.print(its("% of a core that the swarm used"));
  }

  series cpu;
  /// In microseconds. Steps come 20 times a second, also to a server that ticks less often.
  series cpu_by_step;

private:
  series rate_;
  series sent_;
  series received_;
  series swarm_cpu_;
  std::vector<double> ticks_;
  /// In the first round, the land that the players have just been sent to is still being saved.
  std::vector<double> later_ticks_;
  std::int64_t stayed_ = 0;
};

scene::layout for_players() {
  return {.threads = 2, .view_distance = meadow::view_distance};
}

/// No mobs appear by themselves, as none do for the peers.
void start_meadow(scene::scripted_server& server) {
  server.tell({"gamerule spawn_mobs false", "tick unfreeze"});
}

/// Players come in at the spawn, so each is sent on to its place as soon as it is there.
void seat(scene::scripted_server& server, const swarm& bots, const meadow& scene,
          std::string_view prefix = "Bot") {
  const int side = static_cast<int>(std::ceil(std::sqrt(scene.players)));
  const auto along = [&](int index) {
    const int from_middle = index - side / 2;
    return from_middle * scene.spacing + 0.5;
  };
  const auto deadline = std::chrono::steady_clock::now() + time_to_arrive;
  for (int number = 0; number < scene.players; ++number) {
    const auto name = fmt::format("{}{}", prefix, number);
    while (!server.is_online(name)) {
      ensure(bots.count().dropped == 0 && std::chrono::steady_clock::now() < deadline,
             "all players get in");
      std::this_thread::sleep_for(10ms);
    }
    server.submit(
        fmt::format("tp {} {:.1f} -60 {:.1f}", name, along(number % side), along(number / side)));
  }
}

paced_figures measure_apiary(scene::scripted_server& server, const meadow& scene,
                             const std::optional<tracing>& traced) {
  start_meadow(server);
  const swarm bots{{server.client_port(), scene.players}};
  seat(server, bots, scene);
  server.time_ticks(settling_ticks);
  const auto play = [&] { return server.time_ticks(ticks_per_paced_round); };
  const auto server_cpu = [&] { return scene::cpu_time_of(getpid()) - bots.count().cpu; };
  paced_figures figures{bots, play, server_cpu};
  if (traced)
    print_critical_path(server, play, figures.cpu.median(), *traced);
  return figures;
}

/// In a world with nothing else in it.
paced_figures measure_players(const meadow& scene, const std::optional<tracing>& traced,
                              std::string session_server = {}) {
  auto where = for_players();
  where.session_server = std::move(session_server);
  scene::scripted_server server{{.walkers = 0, .items = 0, .side = 0}, where};
  return measure_apiary(server, scene, traced);
}

void compare_with(const peer_kind& kind, const meadow& scene, const paced_figures& ours,
                  std::string_view target = {}) {
  if (!kind.is_installed())
    return fmt::print("  {} is not installed\n", kind.name);
  const peer peer{kind, scene};
  await_status(peer.port());
  const swarm bots{{.port = peer.port(), .size = scene.players, .speaks = kind.speaks}};
  if (!bots.await_arrival(time_to_arrive))
    return print_figure(fmt::format("{}: players who got in, too few to compare", kind.name),
                        static_cast<double>(bots.count().in_world - bots.count().dropped));
  std::this_thread::sleep_for(kind.settling_time);
  const auto play = [&] {
    const auto known = std::ssize(peer.ticks());
    std::this_thread::sleep_for(ticks_per_paced_round * 50ms);
    // A round ends with a tick, however slow those are.
    const auto so_far = peer.ticks().size();
    for (int waited = 0; peer.ticks().size() == so_far; ++waited, std::this_thread::sleep_for(10ms))
      ensure(waited < 12'000, "a peer ticks");
    const auto all = peer.ticks();
    return std::vector<double>{all.begin() + known, all.end()};
  };
  play();
  const paced_figures theirs{bots, play, [&] { return scene::cpu_time_of(peer.id()); }};
  theirs.print(kind.name);
  print_figure(fmt::format("Apiary's CPU a tick over {}'s", kind.name),
               ours.cpu.median() / theirs.cpu.median(), scene.pigs > 0 ? target : "");
  if (scene.pigs == 0)
    print_figure(fmt::format("Apiary's CPU a step over {}'s", kind.name),
                 ours.cpu_by_step.median() / theirs.cpu_by_step.median(), target);
}

void measure_walking(const meadow& scene) {
  const auto ours = measure_players(scene, hardly_serial);
  ours.print("Apiary", {.slow_tick = "under 50"});
  compare_with(minestom, scene, ours, "at most 0.2");
}

struct meadow_of_residents {
  static constexpr meadow residents{.players = 50, .spacing = 128};

  struct outcome {
    std::vector<double> ticks;
    std::int64_t arrived = 0;
    /// Of a tick.
    double cpu_milliseconds = 0;
  };

  meadow_of_residents() {
    start_meadow(server);
    seat(server, playing, residents, "Old");
    server.time_ticks(settling_ticks);
  }

  outcome rush() {
    const auto before = scene::cpu_time_of(getpid()) - playing.count().cpu;
    const swarm newcomers{{server.client_port(), 500, 50}};
    constexpr int ticks = 220;
    auto times = server.time_ticks(ticks);
    const auto last = newcomers.count();
    const auto used = scene::cpu_time_of(getpid()) - playing.count().cpu - last.cpu - before;
    return {std::move(times), last.in_world - last.dropped, used / 1ms / ticks};
  }

  scene::scripted_server server{{.walkers = 0, .items = 0, .side = 0}, for_players()};
  swarm playing{{server.client_port(), residents.players, 100, "Old"}};
};

/// In percent, and along x alone.
double share_of_pigs_that_moved(scene::scripted_server& server, int pigs,
                                const std::function<void()>& meanwhile) {
  const auto note_places = [&](std::string_view objective) {
    server.tell(
        {fmt::format("scoreboard objectives add {} dummy", objective),
         fmt::format(
             "execute as @e[type=pig] store result score @s {} run data get entity @s Pos[0]",
             objective)});
  };
  note_places("before");
  meanwhile();
  note_places("after");
  server.tell({"execute as @e[type=pig] unless score @s before = @s after run tag @s add moved"});
  const auto reply = server.ask("execute if entity @e[tag=moved]", "Test ");
  return reply.find("passed") != std::string::npos
             ? 100.0 * std::stoi(reply.substr(reply.rfind(' '))) / pigs
             : 0;
}

} // namespace

void measure_spread() {
  fmt::print("1,000 players who walk, 128 blocks apart\n");
  measure_walking(spread_out);
}

void measure_throng() {
  fmt::print("1,000 players who walk within 64x64 blocks\n");
  measure_walking(throng);
}

void measure_party() {
  fmt::print("30 players who walk, 128 blocks apart\n");
  constexpr meadow party{.players = 30, .spacing = 128};
  const auto ours = measure_players(party, tracing{});
  ours.print("Apiary");
  compare_with(minestom, party, ours);
  compare_with(flying_squid, party, ours);
}

void measure_encryption() {
  fmt::print("1,000 players who walk, encrypted\n");
  const session_mock accounts;
  for (const auto& [name, scene] : {std::pair{"spread", spread_out}, {"throng", throng}}) {
    const auto plain = measure_players(scene, std::nullopt);
    const auto encrypted = measure_players(scene, tracing{.part = name}, accounts.url());
    encrypted.print(name);
    print_figure(fmt::format("{}: CPU over that without encryption", name),
                 encrypted.cpu.median() / plain.cpu.median());
  }
}

void measure_joins() {
  fmt::print("500 players who join at the spawn in 10 seconds, while 50 play\n");
  const auto [ticks, arrived, cpu_milliseconds] = meadow_of_residents{}.rush();
  print_figure("are in after 220 ticks", static_cast<double>(arrived));
  print_figure("ms of the slowest tick", std::ranges::max(ticks));
  print_figure(
      "ticks over 50 ms",
      static_cast<double>(std::ranges::count_if(ticks, [](double time) { return time > 50; })),
      "none");
  meadow_of_residents again;
  print_critical_path(again.server, [&] { again.rush(); }, cpu_milliseconds);
}

void measure_pigs() {
  constexpr meadow pen{.players = 1, .pigs = 50'000};
  constexpr int ticks_between_hits = 80;
  fmt::print("50,000 pigs in a pen of 250x250, each hit for no damage every 80 ticks\n");
  const auto ours = [&] {
    std::vector<uuid> pigs;
    scene::scripted_server server{
        {.walkers = pen.pigs, .items = 0, .side = 250, .is_farm = true, .roll = &pigs},
        for_players()};
    server.tell({"gamerule max_entity_cramming 0"});
    start_hitting(server, pigs, pen.pigs / ticks_between_hits, "0 drown");
    server.run(warm_up_ticks);
    floor_loop floor{pen.pigs, 250};
    floor.nanoseconds_per_box(ticks_per_round);
    series awake, pig, over_floor;
    for (int round = 0; round < paced_rounds; ++round) {
      const auto box = floor.nanoseconds_per_box(ticks_per_round);
      const auto cost = server.run(ticks_between_hits);
      awake.add(100 * cost.visits / pen.pigs);
      pig.add(cost.cpu_milliseconds * 1e6 / pen.pigs);
      over_floor.add(cost.cpu_milliseconds * 1e6 / pen.pigs / box);
    }
    awake.print("% that are awake in a tick", "at least 20");
    pig.print("ns of CPU a pig, unwatched");
    over_floor.print("that over the floor", "at most 4");
    auto watched = measure_apiary(server, pen, hardly_serial);
    server.ask("tick freeze", "frozen");
    print_figure("% with another block x after 200 ticks",
                 share_of_pigs_that_moved(server, pen.pigs, [&] { server.run(200); }));
    return watched;
  }();
  ours.print("Apiary", {.rate = "at least 19.9"});
  compare_with(minestom, pen, ours, "at most 0.1");
}

} // namespace apiary::bench
