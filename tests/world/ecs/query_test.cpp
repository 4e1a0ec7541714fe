#include "tests/support/busy_pool.hpp"
#include "tests/support/death.hpp"
#include "tests/support/meeting.hpp"
#include "tests/support/thread_pool.hpp"
#include "tests/world/ecs/sample_components.hpp"

#include <limits>
#include <map>
#include <set>

namespace apiary::ecs {
namespace {

std::multiset<int> nectar_seen_in(store& hive) {
  std::multiset<int> seen;
  schedule update{"Update"};
  update.add("look", [&](query<const nectar> bees) {
    bees.for_each([&](const nectar& load) { seen.insert(load.amount); });
  });
  build_and_run(update, hive);
  return seen;
}

TEST_CASE("a query visits the entities that have all its components, in every group") {
  auto hive = hive_of(1);
  hive.spawn(bee(1), bundle::of(nectar{10}, wax{1}));
  hive.spawn(bee(2), bundle::of(nectar{20}, wax{2}, label{}), hive.add_group());
  hive.spawn(bee(3), bundle::of(wax{3}));
  schedule update{"Update"};
  update.add("melt", [](query<nectar, const wax> bees) {
    bees.for_each([](nectar& load, const wax& comb) { load.amount += comb.amount; });
  });
  build_and_run(update, hive);
  CHECK(nectar_seen_in(hive) == std::multiset{0, 11, 22});
  CHECK(update.visits(component_set<nectar, wax, label>()));
  CHECK_FALSE(update.visits(component_set<wax>()));
}

TEST_CASE("a sleeping entity is not visited until it is woken") {
  auto hive = hive_of(3);
  hive.put_to_sleep(handle_of(hive, 0));
  CHECK(nectar_seen_in(hive) == std::multiset{1, 2});
  hive.wake(handle_of(hive, 0));
  CHECK(nectar_seen_in(hive) == std::multiset{0, 1, 2});
}

TEST_CASE("a visitor finds a component that its system has declared") {
  auto hive = hive_of(2);
  hive.add(handle_of(hive, 1), bundle::of(wax{7}));
  schedule update{"Update"};
  const auto melt = [](query<nectar> bees) {
    bees.for_each([](const visited_row& row, nectar& load) {
      const auto* comb = row.find<const wax>();
      load.amount = comb != nullptr ? comb->amount : -1;
    });
  };
  update.add("melt", melt).also_uses<const wax>();
  build_and_run(update, hive);
  CHECK(nectar_seen_in(hive) == std::multiset{-1, 7});
}

TEST_CASE("undeclared access stops the process, naming the system and the component") {
  auto hive = hive_of(1);
  schedule update{"Update"};
  std::function<void(const visited_row&)> touch;
  update.add("thief", [&](query<const nectar> bees) {
    bees.for_each([&](const visited_row& row, const nectar&) { touch(row); });
  });
  const auto run = [&] { build_and_run(update, hive); };

  touch = &visited_row::find<const wax>;
  CHECK(test::dies_saying("system thief reads test:wax without declaring it", run));
  touch = &visited_row::find<nectar>;
  CHECK(test::dies_saying("system thief writes test:nectar without declaring it", run));
  touch = &visited_row::find<const nectar>;
  CHECK_FALSE(test::dies_saying("", run));
}

TEST_CASE("parallel_for_each forks even in a schedule that runs inline") {
  auto hive = hive_of(1);
  hive.spawn(bee(1), bundle::of(nectar{}, wax{}));
  test::thread_pool pool{2};
  test::meeting both{2};
  schedule update{"Update"};
  update.add("fly", [&](query<const nectar> bees) {
    bees.parallel_for_each([&](const nectar&) { both.attend(); });
  });
  build_and_run(update, hive, pool, std::numeric_limits<std::size_t>::max());
  CHECK(both.took_place());
}

TEST_CASE("parallel_for_each gives each job at most 4,096 rows, and a buffer of its own") {
  const auto rows_by_job = [](int bees) {
    auto hive = hive_of(bees);
    std::map<const command_buffer*, int> visits;
    schedule update{"Update"};
    update.add("count", [&](query<const nectar> all) {
      all.parallel_for_each(
          [&](const visited_row& row, const nectar&) { ++visits[&row.commands()]; });
    });
    build_and_run(update, hive);
    std::multiset<int> sizes;
    for (const auto& [job, rows] : visits)
      sizes.insert(rows);
    return sizes;
  };
  CHECK(rows_by_job(0).empty());
  CHECK(rows_by_job(4096) == std::multiset{4096});
  CHECK(rows_by_job(4097) == std::multiset{2048, 2049});
}

TEST_CASE("parallel_for_each forks even for two rows") {
  auto hive = hive_of(2);
  test::busy_pool pool{2};
  schedule update{"Update"};
  update.add("gather", [](query<nectar> all) { all.parallel_for_each([](nectar&) {}); });
  build_and_run(update, hive, pool);
  CHECK(pool.offers.size() == 1);
}

TEST_CASE("parallel_for_each visits each awake row once") {
  constexpr int bees = 9000;
  auto hive = hive_of(bees);
  hive.put_to_sleep(handle_of(hive, 5));
  test::thread_pool pool{4};
  schedule update{"Update"};
  update.add("gather", [](query<nectar> all) {
    all.parallel_for_each([](nectar& load) { load.amount += bees; });
  });
  build_and_run(update, hive, pool);
  std::vector<int> not_once;
  for (int number = 0; number < bees; ++number)
    if (row_of(hive, number).get<nectar>().amount != number + bees)
      not_once.push_back(number);
  CHECK(not_once == std::vector{5});
}

} // namespace
} // namespace apiary::ecs
