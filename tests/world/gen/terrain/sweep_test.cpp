#include "tests/world/gen/terrain/support.hpp"
#include "world/gen/terrain/column_cache.hpp"
#include "world/gen/terrain/sweep.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

namespace apiary::terrain_test {
namespace {

using stage = gen::sweep_step::stage;

TEST_CASE("a sweep does each step once, after those that it needs and not long after") {
  const auto wanted = square_around({5, -9}, 30);
  const auto plan = gen::plan_sweep(wanted, [](column_pos) { return false; });
  std::map<std::pair<stage, column_pos>, std::size_t> turns;
  std::size_t longest_wait = 0;
  for (const auto& step : plan) {
    const auto turn = turns.size();
    turns[{step.work, step.pos}] = turn;
    if (step.work == stage::finish)
      REQUIRE(wanted[step.index] == step.pos);
    for (const auto needed : {stage::shape, stage::decorate})
      for (const auto pos : square_around(step.pos, 1))
        if (needed < step.work)
          longest_wait = std::max(longest_wait, turn - turns.at({needed, pos}));
  }
  CHECK(plan.size() == 65 * 65 + 63 * 63 + 61 * 61);
  CHECK(turns.size() == plan.size());
  CHECK(longest_wait < 6 * 3 * 65);
}

TEST_CASE("a sweep leaves out what is decorated already") {
  const auto wanted = square_around({}, 0);
  CHECK(gen::plan_sweep(wanted, [](column_pos) { return true; }).size() == 9 + 1);
  CHECK(gen::plan_sweep({}, [](column_pos) { return true; }).empty());
}

TEST_CASE("a cache forgets the oldest when over its budget, and what has served all around it") {
  struct load {
    std::size_t bytes_used() const { return size; }
    std::size_t size;
  };
  gen::column_cache<load> cache{30};
  int made = 0;
  const auto get = [&](int x, std::size_t size = 10) {
    return cache.get({x, 0}, [&] {
      ++made;
      return load{size};
    });
  };
  for (const int x : {1, 2, 3, 1, 4})
    get(x);
  CHECK(made == 4);
  CHECK(cache.retain({1, 0}));
  CHECK(!cache.retain({2, 0}));
  CHECK(get(5, 100)->size == 100);
  CHECK(!cache.retain({5, 0}));

  get(0);
  for (int repeat = 0; repeat < 9; ++repeat)
    cache.note_finished({1, 1});
  area<column_pos>::around({}, 1).for_each([&](column_pos pos) {
    if (pos != column_pos{1, 1})
      CHECK(cache.retain({0, 0}));
    cache.note_finished(pos);
  });
  CHECK(!cache.retain({0, 0}));

  const auto in_use = get(6, 25);
  cache.clear();
  CHECK(!cache.retain({6, 0}));
  CHECK(in_use->size == 25);
  get(7, 15);
  get(8, 15);
  CHECK(cache.retain({7, 0}));
}

} // namespace
} // namespace apiary::terrain_test
