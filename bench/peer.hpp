#pragma once

#include "bench/swarm/dialect.hpp"
#include "examples/scene/child_process.hpp"
#include "world/disk/scratch_folder.hpp"

namespace apiary::bench {

/// What is alike for both servers in a scene with players.
struct meadow {
  static constexpr int view_distance = 8;

  /// Players stand on a square grid around the origin, so many blocks apart.
  int players = 0;
  double spacing = 0;
  /// They stroll in a pen of 250x250 blocks.
  int pigs = 0;
};

/// Another server, of bench/peers.
struct peer_kind {
  std::string_view name;
  const dialect* speaks;
  /// For its columns to be sent, and for its compiler.
  std::chrono::seconds settling_time;
  /// The command, up to the scene's arguments. Empty unless bench/run has installed the peer.
  std::vector<std::string> (*command)();

  bool is_installed() const { return !command().empty(); }
};

extern const peer_kind minestom;
extern const peer_kind flying_squid;

/// A process on loopback.
class peer {
public:
  /// Does not wait for it.
  peer(const peer_kind& kind, const meadow& scene);

  std::uint16_t port() const { return port_; }
  pid_t id() const { return process_.id(); }
  /// The milliseconds of each so far.
  std::vector<double> ticks() const;

private:
  scratch_folder folder_;
  std::uint16_t port_;
  scene::child_process process_;
};

/// One that the system has just had free on loopback.
std::uint16_t free_port();
/// Asks until a server on loopback answers a request for its status. Gives up after two minutes.
void await_status(std::uint16_t port);

} // namespace apiary::bench
