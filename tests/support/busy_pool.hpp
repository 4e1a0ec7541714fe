#pragma once

#include "world/base/jobs.hpp"

#include <vector>

namespace apiary::test {

/// A pool whose other threads never get round to helping. It keeps what it was offered.
class busy_pool final : public worker_pool {
public:
  explicit busy_pool(std::size_t threads) : threads_{threads} {}

  std::size_t size() const override { return threads_; }
  void offer(std::function<void()> help) override { offers.push_back(std::move(help)); }

  std::vector<std::function<void()>> offers;

private:
  std::size_t threads_;
};

} // namespace apiary::test
