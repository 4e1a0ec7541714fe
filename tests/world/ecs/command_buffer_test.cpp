#include "tests/support/thread_pool.hpp"
#include "tests/world/ecs/sample_components.hpp"

#include <algorithm>

namespace apiary::ecs {
namespace {

/// In the order of their rows, which is the order in which they got their wax.
std::vector<uuid> ids_with_wax(const store& hive) {
  std::vector<uuid> ids;
  hive.for_each_row([&](row_ref row) {
    if (row.find<wax>() != nullptr)
      ids.push_back(row.id());
  });
  return ids;
}

TEST_CASE("changes wait until their buffer is applied, which empties it") {
  auto hive = hive_of(2);
  command_buffer commands;
  commands.spawn(bee(2), bundle::of(nectar{2}));
  commands.add(bee(2), wax{5});
  commands.remove<nectar>(bee(1));
  commands.despawn(bee(0));
  CHECK_FALSE(commands.empty());
  CHECK_FALSE(hive.find(bee(2)));

  commands.apply(hive);
  CHECK(commands.empty());
  CHECK_FALSE(hive.find(bee(0)));
  CHECK(row_of(hive, 1).find<nectar>() == nullptr);
  CHECK(row_of(hive, 2).get<wax>().amount == 5);
}

TEST_CASE("a change to an entity that has gone does nothing") {
  auto hive = hive_of(2);
  command_buffer commands;
  commands.despawn(bee(0));
  commands.despawn(bee(0));
  commands.add(bee(0), wax{});
  commands.remove<nectar>(bee(0));
  commands.apply(hive);
  CHECK(hive.size() == 1);
  CHECK(row_of(hive, 1).rows->signature() == component_set<nectar>());
}

TEST_CASE("independent buffers take effect in the order that their caller chooses") {
  for (const int last : {0, 1}) {
    auto hive = hive_of(1);
    std::array<command_buffer, 2> buffers;
    buffers[0].add(bee(0), wax{0});
    buffers[1].add(bee(0), wax{1});
    buffers[1 - last].apply(hive);
    buffers[last].apply(hive);
    CHECK(row_of(hive, 0).get<wax>().amount == last);
  }
}

TEST_CASE("merged buffers apply by key, and in the order recorded for one entity") {
  for (const std::size_t jobs : {1, 2, 7}) {
    CAPTURE(jobs);
    std::vector<command_buffer> buffers(jobs);
    for (int number = 39; number >= 0; --number) {
      auto& commands = buffers[number % jobs];
      commands.spawn(bee(number), bundle::of(wax{1}));
      commands.add(bee(number), wax{2});
    }
    command_buffer merged;
    for (auto& commands : buffers)
      merged.append(commands);
    CHECK(buffers.front().empty());

    store hive;
    merged.apply_in_key_order(hive);
    CHECK(hive.size() == 40);
    CHECK(std::ranges::is_sorted(ids_with_wax(hive)));
    hive.for_each_row([](row_ref row) { CHECK(row.get<wax>().amount == 2); });
  }
}

TEST_CASE("appended buffers keep their own values, in any number and spread of keys") {
  for (const int bees : {3, 500}) {
    CAPTURE(bees);
    // Every third shares its first half with others, so that some piles of the sort are long.
    const auto id_of = [](int number) {
      return uuid{number % 3 == 0 ? 0 : scramble(number), scramble(number)};
    };
    std::array<command_buffer, 3> buffers;
    for (int number = 0; number < bees; ++number) {
      auto& commands = buffers[number % 2];
      commands.spawn(id_of(number), bundle::of(nectar{number}));
      commands.add(id_of(number), wax{-1}, label{"old"});
      commands.add(id_of(number), label{std::to_string(number)});
      buffers[2].add(id_of(number), wax{number});
    }
    command_buffer merged;
    for (auto& commands : buffers)
      merged.append(commands);

    store hive;
    merged.apply_in_key_order(hive);
    CHECK(std::ssize(ids_with_wax(hive)) == bees);
    CHECK(std::ranges::is_sorted(ids_with_wax(hive)));
    hive.for_each_row([&](row_ref row) {
      const auto number = row.get<nectar>().amount;
      CHECK(row.id() == id_of(number));
      CHECK(row.get<wax>().amount == number);
      CHECK(row.get<label>().text == std::to_string(number));
    });
  }
}

TEST_CASE("a change reaches an entity that the same buffer has despawned and spawned again") {
  auto hive = hive_of(1);
  command_buffer commands;
  commands.despawn(bee(0));
  commands.spawn(bee(0), bundle::of(nectar{7}));
  commands.add(bee(0), wax{8});
  commands.apply(hive);
  CHECK(row_of(hive, 0).get<nectar>().amount == 7);
  CHECK(row_of(hive, 0).get<wax>().amount == 8);
}

TEST_CASE("the commands of parallel jobs land in key order, however the rows are divided") {
  schedule update{"Update"};
  update.add("breed", [](query<const nectar> bees) {
    bees.parallel_for_each([](const visited_row& row, const nectar& load) {
      row.commands().spawn(bee(1000 - load.amount), bundle::of(wax{}));
    });
  });
  test::thread_pool pool{4};
  for (const int groups : {1, 3, 60}) {
    store hive;
    for (int group = 1; group < groups; ++group)
      hive.add_group();
    for (int number = 0; number < 60; ++number)
      hive.spawn(bee(number), bundle::of(nectar{number}), *hive.groups()[number % groups]);
    build_and_run(update, hive, pool);
    CHECK(ids_with_wax(hive).size() == 60);
    CHECK(std::ranges::is_sorted(ids_with_wax(hive)));
  }
}

TEST_CASE("systems' commands wait for the schedule's end, and the later system's win") {
  auto hive = hive_of(1);
  schedule update{"Update"};
  const auto second = [&](command_buffer& commands) {
    CHECK(ids_with_wax(hive).empty());
    commands.add(bee(0), wax{2});
  };
  update.add("second", second).after("first");
  update.add("first", [](command_buffer& commands) { commands.add(bee(0), wax{1}); });
  build_and_run(update, hive);
  CHECK(row_of(hive, 0).get<wax>().amount == 2);
}

} // namespace
} // namespace apiary::ecs
