#pragma once

#include "bench/swarm/dialect.hpp"

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <thread>

namespace apiary::bench {

/// Walking players on loopback, all on one thread.
class swarm {
public:
  struct plan {
    std::uint16_t port = 0;
    int size = 1;
    double joins_per_second = 100;
    /// They are called this and a number from 0.
    std::string prefix = "Bot";
    const dialect* speaks = &current_dialect;
  };

  /// Since the start. A swarm that cannot keep up skips steps, and so flatters the server: compare
  /// `steps` with `steps_due`.
  struct tally {
    std::int64_t in_world = 0;
    std::int64_t dropped = 0;
    std::int64_t steps = 0;
    std::int64_t steps_due = 0;
    std::int64_t bytes_received = 0;
    std::chrono::duration<double> cpu{};
  };

  explicit swarm(plan wanted);

  tally count() const;
  /// Returns false if that takes too long, or one is dropped.
  bool await_arrival(std::chrono::seconds patience) const;

private:
  class hive;

  const plan wanted_;
  mutable std::mutex mutex_;
  tally tally_;
  std::jthread thread_;
};

} // namespace apiary::bench
