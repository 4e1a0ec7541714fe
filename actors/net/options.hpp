#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

namespace apiary::net {

struct options {
  /// Empty listens on every interface.
  std::string ip;
  /// Zero takes any free port.
  std::uint16_t port = 25565;
  std::string motd = "A Minecraft Server";
  /// Shown in the server list. The game decides who may join.
  std::int32_t max_players = 20;
  /// Packets of at least this many bytes are compressed. Negative turns compression off.
  std::int32_t compression_threshold = 256;
  bool enable_status = true;
  unsigned threads = 1;

  /// From connecting to the end of login.
  std::chrono::milliseconds login_timeout = std::chrono::seconds{30};
  /// From the end of login to play.
  std::chrono::milliseconds configuration_timeout = std::chrono::minutes{2};
  /// The longest that a client may go without sending a whole packet.
  std::chrono::milliseconds silence_timeout = std::chrono::seconds{30};
  std::chrono::milliseconds keep_alive_interval = std::chrono::seconds{15};
  std::chrono::milliseconds keep_alive_timeout = std::chrono::seconds{15};
  /// How long a closing connection may take to deliver its last packets.
  std::chrono::milliseconds flush_timeout = std::chrono::seconds{1};

  std::size_t max_queued_bytes = std::size_t{16} << 20U;
  /// Connections that are not in play. One more displaces the oldest, so idle sockets lock nobody
  /// out.
  std::size_t max_pending_connections = 512;

  /// What a client may send a second. A vanilla client sends under 100 packets.
  std::size_t max_packets_per_second = 500;
  std::size_t max_bytes_per_second = std::size_t{256} << 10U;
  /// How much of those rates a client may save up, so that a stalled link can catch up at once.
  std::chrono::milliseconds burst = std::chrono::seconds{10};
};

} // namespace apiary::net
