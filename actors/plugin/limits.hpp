#pragma once

// The bounds of actor plugins. docs/running-plugins.md lists them.

#include <chrono>
#include <cstddef>

namespace apiary::plugins::actor_limits {

/// An actor that fails more often than this within `failure_window` is stopped.
inline constexpr std::size_t restarts = 5;
inline constexpr std::chrono::seconds failure_window{10};
/// A handler that takes longer is named in the log.
inline constexpr std::chrono::seconds quiet_blocking{2};
/// For a node's actors to get through their last mail when it stops.
inline constexpr std::chrono::seconds farewell_time{5};

/// Of the events, messages and answers that wait for one actor.
inline constexpr std::size_t backlog_bytes = std::size_t{16} << 20U;
/// What each is charged beyond its size, so that a backlog of tiny ones is bounded too.
inline constexpr std::size_t mail_overhead_bytes = 128;
inline constexpr std::size_t message_bytes = std::size_t{1} << 20U;

/// Each costs a frame, and a run of the handler.
inline constexpr std::size_t reads = 256;
inline constexpr std::size_t request_bytes = std::size_t{16} << 20U;
/// The most that one actor adds to a frame. Further ones wait their turn.
inline constexpr std::size_t requests_under_way = 1024;
inline constexpr std::size_t waiting_requests = 65536;

} // namespace apiary::plugins::actor_limits
