#include "actors/net/cipher_queue.hpp"

#include <utility>

namespace apiary::net {
namespace {

/// Longer runs gain nothing, and would leave other socket threads idle.
constexpr std::size_t full_run = 64;

} // namespace

bool cipher_queue::add(protocol::stream_cipher::job job, std::function<void()> when_done) {
  const std::scoped_lock lock{mutex_};
  jobs_.push_back(job);
  sequels_.push_back(std::move(when_done));
  return jobs_.size() == 1 || jobs_.size() == full_run;
}

void cipher_queue::run() {
  std::unique_lock lock{mutex_};
  const auto jobs = std::exchange(jobs_, {});
  const auto sequels = std::exchange(sequels_, {});
  lock.unlock();
  protocol::stream_cipher::encrypt_all(jobs);
  for (const auto& sequel : sequels)
    sequel();
}

} // namespace apiary::net
