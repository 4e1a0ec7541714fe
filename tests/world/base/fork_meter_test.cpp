#include "world/base/fork_meter.hpp"
#include "world/base/jobs.hpp"

#include <doctest/doctest.h>

namespace apiary::test {
namespace {

/// It has room for helpers, but none ever comes.
struct deserted_pool final : worker_pool {
  std::size_t size() const override { return 4; }
  void offer(std::function<void()> /*help*/) override {}
};

TEST_CASE("a fork spares all but its longest job, unless it can get no help") {
  fork_meter::duration now{};
  const fork_meter meter{[&] { return now; }};
  const auto work = [&](std::size_t length) { now += fork_meter::duration{length}; };
  deserted_pool pool;
  parallel_for(inline_pool(), 5, work);
  CHECK(meter.spared().count() == 0);
  parallel_for(pool, 5, work);
  CHECK(meter.spared().count() == 1 + 2 + 3);
  job_scope scope{pool};
  scope.fork([&] { work(7); });
  scope.fork([&] { parallel_for(pool, 5, work); });
  scope.join();
  CHECK(meter.spared().count() == 6 + 7);
}

} // namespace
} // namespace apiary::test
