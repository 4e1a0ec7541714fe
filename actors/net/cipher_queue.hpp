#pragma once

#include "protocol/stream_cipher.hpp"

#include <deque>
#include <functional>
#include <mutex>

namespace apiary::net {

/// Gathers what connections want encrypted, as several streams take little longer than one. Any
/// thread may use it.
class cipher_queue {
public:
  /// Returns whether the caller is to arrange a run.
  bool add(protocol::stream_cipher::job job, std::function<void()> when_done);
  void run();

private:
  std::mutex mutex_;
  std::deque<protocol::stream_cipher::job> jobs_;
  std::deque<std::function<void()>> sequels_;
};

} // namespace apiary::net
