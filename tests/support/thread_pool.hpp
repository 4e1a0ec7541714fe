#pragma once

#include "world/base/jobs.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace apiary::test {

/// Stands in for the actors' workers.
class thread_pool final : public worker_pool {
public:
  /// `threads` counts the caller's, so a pool of one starts none.
  explicit thread_pool(std::size_t threads) {
    while (size() < threads)
      workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }

  std::size_t size() const override { return workers_.size() + 1; }

  void offer(std::function<void()> help) override {
    {
      const std::lock_guard lock{mutex_};
      offers_.push_back(std::move(help));
    }
    offered_.notify_one();
  }

private:
  void work(const std::stop_token& stop) {
    while (const auto help = next_offer(stop))
      help();
  }

  /// Empty once the pool is ending and no offer is left.
  std::function<void()> next_offer(const std::stop_token& stop) {
    std::unique_lock lock{mutex_};
    if (!offered_.wait(lock, stop, [&] { return !offers_.empty(); }))
      return {};
    auto help = std::move(offers_.front());
    offers_.pop_front();
    return help;
  }

  std::mutex mutex_;
  std::condition_variable_any offered_;
  std::deque<std::function<void()>> offers_;
  /// Last, so that the threads are joined before what they use is destroyed.
  std::vector<std::jthread> workers_;
};

} // namespace apiary::test
