#pragma once

#include "schemas/packet_ids.hpp"
#include "tests/support/simulation.hpp"

namespace apiary::test {

namespace sent = packet_id::play::clientbound;

/// A world in which time passes only when a test says so.
struct frozen_world {
  simulated_cluster cluster{vanilla(), small_cells()};

  frozen_world() { cluster.run("tick freeze"); }

  void run(std::initializer_list<std::string> lines) {
    for (const auto& line : lines)
      cluster.run(line);
    cluster.settle();
  }

  void expect(const std::string& line, std::string_view reply) {
    const auto output = cluster.run(line);
    cluster.settle();
    CHECK_MESSAGE(says(output, reply), line, " -> ", output);
  }

  void refuses(const std::string& line, std::string_view reason) {
    const auto before = cluster.inspect("").hash;
    expect(line, reason);
    CHECK_MESSAGE(cluster.inspect("").hash == before, line);
  }

  void pass(int ticks) {
    cluster.run(fmt::format("tick step {}", ticks));
    cluster.run_frames(ticks);
    cluster.settle();
  }

  /// How many packets of a kind the player gets from these lines.
  std::size_t packets_from(const std::string& player, std::int32_t id,
                           std::initializer_list<std::string> lines) {
    const auto before = packets_so_far(player, id);
    run(lines);
    return packets_so_far(player, id) - before;
  }

  std::size_t packets_so_far(const std::string& player, std::int32_t id) const {
    const auto& counts = cluster.seen_by(player).packets;
    return counts.contains(id) ? counts.at(id) : 0;
  }
};

} // namespace apiary::test
