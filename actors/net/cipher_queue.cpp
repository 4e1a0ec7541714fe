#include "actors/net/cipher_queue.hpp"

#include <algorithm>
#include <vector>

namespace apiary::net {
namespace {

/// Longer runs gain nothing, and would leave other socket threads idle.
constexpr std::size_t full_run = 64;

template <class T>
std::vector<T> take_run(std::deque<T>& waiting) {
  const auto end =
      waiting.begin() + static_cast<std::ptrdiff_t>(std::min(waiting.size(), full_run));
  std::vector<T> run{std::make_move_iterator(waiting.begin()), std::make_move_iterator(end)};
  waiting.erase(waiting.begin(), end);
  return run;
}

} // namespace

bool cipher_queue::add(protocol::stream_cipher::job job, std::function<void()> when_done) {
  const std::scoped_lock lock{mutex_};
  jobs_.push_back(job);
  sequels_.push_back(std::move(when_done));
  return jobs_.size() % full_run == 1;
}

void cipher_queue::run() {
  std::unique_lock lock{mutex_};
  const auto jobs = take_run(jobs_);
  const auto sequels = take_run(sequels_);
  lock.unlock();
  protocol::stream_cipher::encrypt_all(jobs);
  for (const auto& sequel : sequels)
    sequel();
}

} // namespace apiary::net
