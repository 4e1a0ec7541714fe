#include "bench/peer.hpp"

#include "bench/programs.hpp"
#include "bench/swarm/loopback.hpp"
#include "protocol/assert.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fstream>
#include <thread>

namespace apiary::bench {
namespace {

std::vector<std::string> command_of_minestom() {
  const auto folder = beside_bench("minestom");
  if (!exists(folder / "Peer.class"))
    return {};
  return {folder / "java",
          "-Xmx8g",
          "-cp",
          fmt::format("{0}/*:{0}", folder.string()),
          fmt::format("-Dminestom.chunk-view-distance={}", meadow::view_distance),
          fmt::format("-Dminestom.entity-view-distance={}", meadow::view_distance),
          "-Dminestom.dispatcher-threads=2",
          "-Dslf4j.internal.verbosity=ERROR",
          "Peer"};
}

std::vector<std::string> command_of_flying_squid() {
  const auto folder = beside_bench("flying-squid");
  if (!exists(folder / "node"))
    return {};
  return {folder / "node", folder / "peer.js"};
}

scene::child_process start_peer(std::vector<std::string> words, const meadow& scene,
                                std::uint16_t port, const std::filesystem::path& folder) {
  words.insert(words.end(), {std::to_string(port), folder / "ticks", std::to_string(scene.players),
                             std::to_string(scene.spacing), std::to_string(scene.pigs)});
  auto started = scene::child_process::start(std::move(words));
  if (!started)
    broken_invariant(started.error().message);
  return std::move(*started);
}

bool answers_status(std::uint16_t port) {
  // A handshake for the status, and the request.
  constexpr std::array<std::uint8_t, 10> request{7, 0, 0x87, 0x06, 0, 0, 0, 1, 1, 0};
  const auto server = on_loopback(port);
  const int link = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const timeval patience{.tv_sec = 30};
  setsockopt(link, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  char first = 0;
  const bool answers = connect(link, reinterpret_cast<const sockaddr*>(&server), sizeof server) == 0
                       && send(link, request.data(), request.size(), MSG_NOSIGNAL) > 0
                       && recv(link, &first, 1, 0) == 1;
  close(link);
  return answers;
}

} // namespace

const peer_kind minestom{"Minestom", &current_dialect, std::chrono::seconds{15},
                         command_of_minestom};
const peer_kind flying_squid{"flying-squid", &dialect_of_1_21_4, std::chrono::seconds{30},
                             command_of_flying_squid};

peer::peer(const peer_kind& kind, const meadow& scene)
    : port_{free_port()}, process_{start_peer(kind.command(), scene, port_, folder_.path())} {}

std::vector<double> peer::ticks() const {
  std::ifstream file{folder_.path() / "ticks"};
  return {std::istream_iterator<double>{file}, {}};
}

std::uint16_t free_port() {
  const auto [door, port] = bind_on_loopback();
  close(door);
  return port;
}

void await_status(std::uint16_t port) {
  for (const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{2};
       !answers_status(port); std::this_thread::sleep_for(std::chrono::milliseconds{1}))
    ensure(std::chrono::steady_clock::now() < deadline, "a server that is measured starts");
}

} // namespace apiary::bench
