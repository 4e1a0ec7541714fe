#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace apiary {

/// The threads that the simulation may borrow. It starts none of its own.
class worker_pool {
public:
  virtual ~worker_pool() = default;

  /// How many threads there are, the caller's included.
  virtual std::size_t size() const = 0;

  /// Has `help` called on some thread. That may be much later, when it finds nothing left to do.
  virtual void offer(std::function<void()> help) = 0;
};

/// A pool of the calling thread alone.
worker_pool& inline_pool();

/// Jobs that one thread forks and then joins. That thread works on them too, and waits only for
/// jobs that are already running, so a busy pool can slow a scope down but never block it.
class job_scope {
public:
  explicit job_scope(worker_pool& pool);
  job_scope(const job_scope&) = delete;
  job_scope& operator=(const job_scope&) = delete;
  ~job_scope();

  /// Jobs may fork further jobs. The newest runs first, while its inputs are still in the cache.
  void fork(std::function<void()> job);

  /// Returns when every job has finished.
  void join();

private:
  class queue;
  std::shared_ptr<queue> queue_;
};

/// Calls `job` with every index below `count`, on any thread and in any order.
void parallel_for(worker_pool& pool, std::size_t count,
                  const std::function<void(std::size_t)>& job);

} // namespace apiary
