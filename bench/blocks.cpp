#include "bench/blocks.hpp"

#include "bench/servers.hpp"

#include <cmath>

namespace apiary::bench {
namespace {

constexpr int block_rounds = 9;
/// A whole number of the clocks' periods.
constexpr int block_ticks = 24;
constexpr int ground = -60;

using commands = std::vector<std::string>;

/// A bus that feeds five rows of a repeater, nine of dust and a lamp. It is 12 blocks long, and its
/// middle row can feed another.
void add_rows(commands& lines, int x, int z, bool feeds_next) {
  const auto fill = [&](int from_x, int from_z, int to_x, int to_z, std::string_view block) {
    lines.push_back(fmt::format("fill {} {} {} {} {} {} {}", x + from_x, ground, z + from_z,
                                x + to_x, ground, z + to_z, block));
  };
  lines.push_back(fmt::format("forceload add {} {} {} {}", x, z, x + 11, z));
  fill(0, -4, 0, 4, "redstone_wire");
  for (int row = -4; row <= 4; row += 2) {
    fill(1, row, 1, row, "repeater[facing=west]");
    fill(2, row, 10, row, "redstone_wire");
    fill(11, row, 11, row, row == 0 && feeds_next ? "repeater[facing=west]" : "redstone_lamp");
  }
}

/// Two observers that watch each other, and pulse the bus at `x`.
void add_clock(commands& lines, int x, int z) {
  lines.push_back(fmt::format("setblock {} {} {} observer[facing=east]", x - 2, ground, z));
  lines.push_back(fmt::format("setblock {} {} {} observer[facing=west]", x - 1, ground, z));
}

commands separate_circuits(int count) {
  const auto side = static_cast<int>(std::ceil(std::sqrt(count)));
  commands lines;
  for (int made = 0; made < count; ++made) {
    const int x = made % side * 64 + 2;
    const int z = made / side * 64 + 8;
    add_rows(lines, x, z, false);
    add_clock(lines, x, z);
  }
  return lines;
}

commands one_circuit(int length) {
  commands lines;
  for (int made = 0; made < length; ++made)
    add_rows(lines, made * 12 + 2, 8, true);
  add_clock(lines, 2, 8);
  return lines;
}

struct built_server : scene::scripted_server {
  explicit built_server(const commands& lines, bool serial_blocks = false)
      : scripted_server{{.walkers = 0, .items = 0},
                        {.threads = 2, .serial_blocks = serial_blocks}} {
    tell({"gamerule random_tick_speed 0"});
    tell(lines);
    run(block_ticks);
  }
};

} // namespace

void measure_circuits() {
  built_server many{separate_circuits(64)};
  built_server many_serial{separate_circuits(64), true};
  built_server tenfold{separate_circuits(640)};
  built_server big{one_circuit(64)};
  built_server big_serial{one_circuit(64), true};
  // A pulse takes four ticks to pass each part.
  big.run(64 * 4);
  big_serial.run(64 * 4);

  series updates, time, rate, speed_up, scaling, big_updates, big_time, slow_down;
  for (int round = 0; round < block_rounds; ++round) {
    const auto sharded = many.run(block_ticks);
    ensure(sharded.block_updates > 0, "the circuits have stopped");
    updates.add(sharded.block_updates);
    time.add(sharded.milliseconds);
    rate.add(sharded.block_updates / sharded.milliseconds / 1000);
    speed_up.add(many_serial.run(block_ticks).milliseconds / sharded.milliseconds);
    scaling.add(tenfold.run(block_ticks).milliseconds / sharded.milliseconds);
    const auto whole = big.run(block_ticks);
    big_updates.add(whole.block_updates);
    big_time.add(whole.milliseconds);
    slow_down.add(whole.milliseconds / big_serial.run(block_ticks).milliseconds);
  }
  fmt::print("64 separate clocked circuits, on two threads\n");
  updates.print("block updates a tick");
  time.print("ms a tick");
  rate.print("million block updates a second");
  speed_up.print("speed over the serial mode", "at least 1.6");
  scaling.print("time of 640 circuits over 64", "at most 12");
  fmt::print("One circuit of 64 such parts, 768 blocks long\n");
  big_updates.print("block updates a tick");
  big_time.print("ms a tick");
  slow_down.print("time over the serial mode", "at most 1.2");
}

void measure_hoppers() {
  const auto field_of = [](std::string_view block) {
    return commands{"forceload add 0 0 99 99",
                    fmt::format("fill 0 {0} 0 99 {0} 99 {1}", ground, block)};
  };
  built_server stone{field_of("stone")};
  built_server hoppers{field_of("hopper")};
  hoppers.ask(fmt::format("execute if block 99 {} 99 hopper", ground), "passed");

  constexpr int ticks = 20'000;
  series without, with, ratio;
  for (int round = 0; round < block_rounds; ++round) {
    const auto plain = stone.run(ticks).cpu_milliseconds * 1000;
    const auto idle = hoppers.run(ticks).cpu_milliseconds * 1000;
    without.add(plain);
    with.add(idle);
    ratio.add(idle / plain);
  }
  fmt::print("10,000 idle hoppers\n");
  without.print("us of CPU a tick with stone in their place");
  with.print("us of CPU a tick");
  ratio.print("the hoppers over the stone", "at most 1");
}

} // namespace apiary::bench
