#pragma once

// Every bound and time-out of the cluster's transport.

#include <chrono>
#include <cstddef>

namespace apiary::cluster::limits {

using std::chrono::milliseconds;

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = 1024 * kib;

// -- Peers that have not shown credentials yet ----------------------------------------------------

/// One more connection than this pushes out the oldest.
inline constexpr std::size_t pending_handshakes = 128;
/// Accepting at this pace caps the CPU that strangers can spend on key exchanges, and leaves each
/// handshake about half a second before a flood can push it out.
inline constexpr int accepts_per_round = 25;
inline constexpr milliseconds accept_round{100};
inline constexpr milliseconds handshake_time{5'000};
/// A real handshake takes less than 2 KiB.
inline constexpr std::size_t handshake_bytes = 16 * kib;

// -- Joining and leaving --------------------------------------------------------------------------

inline constexpr std::size_t name_length = 32;
inline constexpr std::size_t welcome_bytes = 256 * mib;
inline constexpr std::size_t control_message_bytes = welcome_bytes + 16 * mib;
inline constexpr milliseconds retry_pause{250};
/// For a welcomed node to reach all the others.
inline constexpr milliseconds linking_time{10'000};
inline constexpr milliseconds farewell_time{5'000};

// -- Liveness -------------------------------------------------------------------------------------

/// Each connection checks its peer this often, and sends a heartbeat if it has sent nothing else.
inline constexpr milliseconds pulse{250};
inline constexpr milliseconds silence{2'000};

// -- Flow control, for each pair of nodes and direction -------------------------------------------

inline constexpr std::size_t bulk_piece_bytes = 64 * kib;
/// Urgent pieces wait for no credit. They are cut only so that none stalls the network's thread.
inline constexpr std::size_t urgent_piece_bytes = 256 * kib;
/// The bulk data that may be under way, and so the most that an urgent batch waits behind.
inline constexpr std::size_t bulk_window_bytes = 512 * kib;
/// Every piece carries acknowledgements. One travels alone only when this much is owed.
inline constexpr std::size_t owed_bulk_bytes = bulk_window_bytes / 2;
inline constexpr std::size_t owed_urgent_bytes = 1 * mib;
inline constexpr std::size_t congestion_bytes = 8 * mib;
/// A node that falls further behind than this counts as lost.
inline constexpr std::size_t queue_bytes = 1024 * mib;
/// What a batch is charged beyond its size, so that a queue of tiny ones is bounded too.
inline constexpr std::size_t batch_overhead_bytes = 128;

} // namespace apiary::cluster::limits
