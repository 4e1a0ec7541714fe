#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace apiary::test {

/// Proves that jobs run at once: none can leave before all have come. A wait is bounded, so jobs
/// that run one after another fail the test instead of hanging it.
class meeting {
public:
  explicit meeting(int guests) : absent_{guests} {}

  void attend() {
    std::unique_lock lock{mutex_};
    --absent_;
    changed_.notify_all();
    if (!changed_.wait_for(lock, std::chrono::seconds{20},
                           [&] { return absent_ <= 0 || gave_up_; }))
      gave_up_ = true;
  }

  /// To be asked once the jobs have ended.
  bool took_place() const { return absent_ <= 0 && !gave_up_; }

private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int absent_;
  bool gave_up_ = false;
};

} // namespace apiary::test
