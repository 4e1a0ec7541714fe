// Guards speed by counting, as times vary. The limits leave about a quarter to spare.

#include "bench/heap_meter.hpp"
#include "tests/support/simulation.hpp"
#include "world/base/trig.hpp"

namespace apiary::test {
namespace {

constexpr int counted_ticks = 40;

/// Each for one tick.
struct tick_counts {
  double visits = 0;
  double allocations = 0;
  double messages = 0;
  double bytes_to_clients = 0;
};

/// One node, with a flat world in which nothing spawns.
class counted_world {
public:
  explicit counted_world(bool counts_mail)
      : cluster_{vanilla(),
                 {.world = {.view_distance = 4, .simulation_distance = 4, .max_players = 100},
                  .saving = {std::chrono::hours{1}, std::chrono::hours{1}},
                  .watches_mail = counts_mail}} {
    cluster_.run("gamerule max_entity_cramming 0");
  }

  simulated_cluster& cluster() { return cluster_; }

  /// They walk in circles of two blocks around `first`, and on from there along x.
  void add_walkers(int count, vec3 first, double spacing) {
    for (int number = 0; number < count; ++number) {
      const auto name = fmt::format("Walker{}", number);
      const auto& seen = enter(cluster_, name);
      const auto home = homes_.emplace_back(first + vec3{number * spacing, 0, 0});
      cluster_.run(fmt::format("tp {} {:.2f} -60 {:.2f}", name, home.x, home.z));
      cluster_.settle();
      cluster_.send(name, packets::accept_teleportation(seen.teleport_id));
      cluster_.client_of(name)->tap([this](byte_view packet) { bytes_ += packet.size(); });
    }
  }

  tick_counts count() {
    run(counted_ticks);
    const auto visits = cluster_.inspect("").counts.visits;
    cluster_.take_trace();
    bytes_ = 0;
    const bench::heap_meter heap;
    run(counted_ticks);
    const auto each = [](auto total) { return static_cast<double>(total) / counted_ticks; };
    tick_counts counts{.allocations = each(heap.allocations()),
                       .messages = each(cluster_.take_trace().size()),
                       .bytes_to_clients = each(bytes_)};
    counts.visits = each(cluster_.inspect("").counts.visits - visits);

    return counts;
  }

private:
  void run(int ticks) {
    for (; ticks > 0; --ticks) {
      angle_ += 6;
      for (std::size_t number = 0; number < homes_.size(); ++number)
        cluster_.send(fmt::format("Walker{}", number),
                      packets::move(homes_[number] + view_vector(angle_, 0) * 2, angle_));
      cluster_.run_frames();
      cluster_.settle();
    }
  }

  simulated_cluster cluster_;
  std::vector<vec3> homes_;
  float angle_ = 0;
  std::size_t bytes_ = 0;
};

/// In a pen of 56x56 blocks, close enough to keep pushing each other.
tick_counts counts_of_herd(int size, bool counts_mail = false) {
  counted_world world{counts_mail};
  for (const auto* line :
       {"forceload add 0 0 63 63", "fill 3 -60 3 60 -58 60 stone", "fill 4 -60 4 59 -58 59 air"})
    world.cluster().run(line);
  keyed_random random{1, 0, {}, "herd"};
  for (int made = 0; made < size; ++made)
    world.cluster().submit(fmt::format("summon pig {:.3f} -60 {:.3f} {{PersistenceRequired:1b}}",
                                       random.between(5, 59), random.between(5, 59)));
  return world.count();
}

// Some lists grow with a tile's mobs, by doubling.
TEST_CASE("an awake mob costs a tick no allocation and no message") {
  const auto fewer = counts_of_herd(4000);
  const auto more = counts_of_herd(8000);
  CHECK(more.visits - fewer.visits > 3500);
  CHECK(more.visits <= 8000 * (counted_ticks + 1.0) / counted_ticks);
  CHECK((more.allocations - fewer.allocations) / (more.visits - fewer.visits) < 0.03);
  CHECK(counts_of_herd(4000, true).messages <= counts_of_herd(3000, true).messages + 1);
}

TEST_CASE("a player who walks alone costs a few messages and allocations") {
  const auto of_six = [](bool counts_mail) {
    counted_world world{counts_mail};
    world.add_walkers(6, {136, -60, 136}, 256);
    return world.count();
  };
  const auto counts = of_six(true);
  CHECK(counts.visits <= 6 * (counted_ticks + 1.0) / counted_ticks);
  CHECK(counts.messages / 6 < 13);
  CHECK(of_six(false).allocations / 6 < 125);
}

TEST_CASE("a player in a crowd gets one view in a tick, and a few bytes for each of the others") {
  constexpr int size = 40;
  counted_world world{true};
  world.add_walkers(size, {132, -60, 136}, 0.2);
  const auto counts = world.count();
  CHECK(counts.messages / size < 5);
  CHECK(counts.bytes_to_clients / size / (size - 1) < 6);
}

} // namespace
} // namespace apiary::test
