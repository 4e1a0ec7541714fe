#include "tests/support/busy_pool.hpp"
#include "tests/support/meeting.hpp"
#include "tests/support/thread_pool.hpp"
#include "world/base/jobs.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>

namespace apiary {
namespace {

TEST_CASE("parallel_for calls each index once, on any number of threads") {
  for (const std::size_t threads : {1, 2, 8}) {
    test::thread_pool pool{threads};
    for (const std::size_t count : {0, 1, 3, 1000}) {
      std::vector<int> calls(count);
      parallel_for(pool, count, [&](std::size_t index) { ++calls.at(index); });
      CHECK(calls == std::vector<int>(count, 1));
    }
  }
}

TEST_CASE("parallel_for uses every thread of its pool at once") {
  test::thread_pool pool{4};
  test::meeting all{4};
  parallel_for(pool, 4, [&](std::size_t) { all.attend(); });
  CHECK(all.took_place());
}

TEST_CASE("parallel_for nests without running out of threads") {
  test::thread_pool pool{3};
  std::atomic<int> calls = 0;
  parallel_for(pool, 20,
               [&](std::size_t) { parallel_for(pool, 20, [&](std::size_t) { ++calls; }); });
  CHECK(calls.load() == 400);
}

TEST_CASE("a join waits for the jobs that jobs fork") {
  for (const std::size_t threads : {1, 4}) {
    test::thread_pool pool{threads};
    std::atomic<int> leaves = 0;
    job_scope scope{pool};
    const std::function<void(int)> split = [&](int depth) {
      leaves += static_cast<int>(depth == 0);
      for (int half = 0; depth > 0 && half < 2; ++half)
        scope.fork([&, depth] { split(depth - 1); });
    };
    split(10);
    scope.join();
    CHECK(leaves.load() == 1024);
  }
}

TEST_CASE("a job that a job forks runs beside it") {
  test::thread_pool pool{2};
  test::meeting both{2};
  job_scope scope{pool};
  scope.fork([&] {
    scope.fork([&] { both.attend(); });
    both.attend();
  });
  scope.join();
  CHECK(both.took_place());
}

TEST_CASE("a scope ends without help, newest job first, and late helpers find nothing") {
  test::busy_pool pool{3};
  std::vector<int> ran;
  {
    job_scope scope{pool};
    for (int job = 0; job < 4; ++job)
      scope.fork([&, job] { ran.push_back(job); });
  }
  CHECK(ran == std::vector{3, 2, 1, 0});
  CHECK(pool.offers.size() == 2);
  for (const auto& help : pool.offers)
    help();
  CHECK(ran.size() == 4);
}

TEST_CASE("a lone job wakes no other thread") {
  test::busy_pool pool{8};
  int calls = 0;
  job_scope{pool}.fork([&] { ++calls; });
  parallel_for(pool, 1, [&](std::size_t) { ++calls; });
  CHECK(calls == 2);
  CHECK(pool.offers.empty());
}

} // namespace
} // namespace apiary
