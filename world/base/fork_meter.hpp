#pragma once

#include <atomic>
#include <chrono>
#include <functional>

namespace apiary {

/// While it lives, it times the jobs that this thread forks, to find the critical path of a tick.
/// Nothing in the simulation reads it, and without one no clock is read.
class fork_meter {
public:
  using duration = std::chrono::nanoseconds;

  /// Any thread may call `now`.
  explicit fork_meter(std::function<duration()> now);
  fork_meter(const fork_meter&) = delete;
  fork_meter& operator=(const fork_meter&) = delete;
  ~fork_meter();

  /// What would have been spared if each fork had lasted only as long as its longest job.
  duration spared() const { return spared_; }

  /// From a fork to its join. One inside another counts as a part of that one's job.
  class fork {
  public:
    /// One that is not shared could get no help from other threads.
    explicit fork(bool is_shared);
    fork(const fork&) = delete;
    fork& operator=(const fork&) = delete;
    ~fork();

    /// On any thread.
    template <class Job>
    void run(const Job& job) {
      const auto started = meter_ != nullptr ? meter_->now_() : duration{};
      job();
      if (meter_ != nullptr)
        note_job(meter_->now_() - started);
    }

  private:
    void note_job(duration length);

    fork_meter* meter_;
    duration started_{};
    std::atomic<duration> longest_{};
  };

private:
  std::function<duration()> now_;
  duration spared_{};
};

} // namespace apiary
