#include "bench/start.hpp"

#include "bench/peer.hpp"
#include "bench/servers.hpp"

namespace apiary::bench {
namespace {

/// `start` returns what keeps the process alive, and its port.
template <class Start>
double milliseconds_to_status(Start start) {
  const auto started = std::chrono::steady_clock::now();
  const auto [process, port] = start();
  await_status(port);
  return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - started}
      .count();
}

double start_of_apiary() {
  const scratch_folder folder;
  return milliseconds_to_status([&] {
    const auto port = free_port();
    return std::pair{
        start_apiary(folder.path(), {fmt::format("server-port={}", port), "level-type=flat"}),
        port};
  });
}

double start_of(const peer_kind& kind) {
  return milliseconds_to_status([&] {
    auto started = std::make_unique<peer>(kind, meadow{});
    const auto port = started->port();
    return std::pair{std::move(started), port};
  });
}

} // namespace

void measure_start() {
  struct rival {
    const peer_kind* kind;
    std::string_view target;
    series time, ratio;
  };
  std::vector<rival> rivals{{&minestom, "at most 0.2"}, {&flying_squid}};
  std::erase_if(rivals, [](const rival& one) { return !one.kind->is_installed(); });
  series ours;
  for (int round = 0; round < 5; ++round) {
    const auto own = start_of_apiary();
    ours.add(own);
    for (auto& one : rivals) {
      const auto theirs = start_of(*one.kind);
      one.time.add(theirs);
      one.ratio.add(own / theirs);
    }
  }
  fmt::print("From the start of the process to its first status, with a new flat world\n");
  ours.print("Apiary: ms to the first status");
  for (const auto& one : rivals) {
    one.time.print(fmt::format("{}: ms to the first status", one.kind->name));
    one.ratio.print(fmt::format("Apiary's time over {}'s", one.kind->name), one.target);
  }
}

} // namespace apiary::bench
