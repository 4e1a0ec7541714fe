#include "world/base/jobs.hpp"

#include "world/base/fork_meter.hpp"
#include "world/base/occupation.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

namespace apiary {

/// Shared with the helpers, which may turn up after the scope has ended.
class job_scope::queue : public std::enable_shared_from_this<queue> {
public:
  explicit queue(worker_pool& pool) : pool_{pool}, timed_{std::in_place, &pool != &inline_pool()} {}

  void push(std::function<void()> job) {
    std::unique_lock lock{mutex_};
    ready_.push_back(std::move(job));
    // One job is always left for the thread that forked it.
    const bool wants_helper = helpers_ + 1 < std::min(pool_.size(), ready_.size() + running_);
    helpers_ += static_cast<std::size_t>(wants_helper);
    lock.unlock();
    changed_.notify_one();
    if (wants_helper)
      pool_.offer([self = shared_from_this()] { self->help(); });
  }

  void finish() {
    std::unique_lock lock{mutex_};
    for (drain(lock); running_ > 0; drain(lock))
      changed_.wait(lock);
    timed_.reset();
  }

private:
  void help() {
    const occupied note{opener_};
    std::unique_lock lock{mutex_};
    drain(lock);
    --helpers_;
    changed_.notify_one();
  }

  void drain(std::unique_lock<std::mutex>& lock) {
    while (!ready_.empty()) {
      {
        const auto job = std::move(ready_.back());
        ready_.pop_back();
        ++running_;
        lock.unlock();
        timed_ ? timed_->run(job) : job();
      }
      lock.lock();
      --running_;
    }
  }

  worker_pool& pool_;
  /// Until the first join.
  std::optional<fork_meter::fork> timed_;
  const occupation opener_ = occupation::of_this_thread();
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::function<void()>> ready_;
  std::size_t running_ = 0;
  std::size_t helpers_ = 0;
};

job_scope::job_scope(worker_pool& pool) : queue_{std::make_shared<queue>(pool)} {}

job_scope::~job_scope() {
  join();
}

void job_scope::fork(std::function<void()> job) {
  queue_->push(std::move(job));
}

void job_scope::join() {
  queue_->finish();
}

worker_pool& inline_pool() {
  static class : public worker_pool {
    std::size_t size() const override { return 1; }
    void offer(std::function<void()> help) override { help(); }
  } pool;
  return pool;
}

void parallel_for(worker_pool& pool, std::size_t count,
                  const std::function<void(std::size_t)>& job) {
  fork_meter::fork timed{&pool != &inline_pool()};
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (auto index = next++; index < count; index = next++)
      timed.run([&] { job(index); });
  };
  const auto threads = std::min(pool.size(), count);
  if (threads <= 1) {
    take_turns();
    return;
  }
  job_scope scope{pool};
  for (std::size_t thread = 0; thread < threads; ++thread)
    scope.fork(take_turns);
  scope.join();
}

} // namespace apiary
