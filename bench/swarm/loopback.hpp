#pragma once

#include "protocol/assert.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <utility>

namespace apiary::bench {

inline sockaddr_in on_loopback(std::uint16_t port) {
  return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

/// A socket, and the free port that it has taken.
inline std::pair<int, std::uint16_t> bind_on_loopback() {
  auto taken = on_loopback(0);
  socklen_t size = sizeof taken;
  const int door = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  ensure(bind(door, reinterpret_cast<sockaddr*>(&taken), size) == 0
             && getsockname(door, reinterpret_cast<sockaddr*>(&taken), &size) == 0,
         "loopback has a free port");
  return {door, ntohs(taken.sin_port)};
}

} // namespace apiary::bench
