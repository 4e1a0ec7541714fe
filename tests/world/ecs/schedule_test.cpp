#include "tests/support/busy_pool.hpp"
#include "tests/support/death.hpp"
#include "tests/support/meeting.hpp"
#include "tests/support/thread_pool.hpp"
#include "tests/world/ecs/sample_components.hpp"
#include "world/base/occupation.hpp"

namespace apiary::ecs {
namespace {

void do_nothing() {}
void read_nectar(query<const nectar> /*bees*/) {}
void write_nectar(query<nectar> /*bees*/) {}

std::string refusal_of(schedule& systems) {
  const auto built = systems.build();
  return built ? "" : built.error().message;
}

TEST_CASE("access is inferred from a system's parameters") {
  schedule update{"Update"};
  const auto counter = data_set{}.set(resource_id<harvest>());
  const auto& melts =
      update.add("melt", [](query<nectar, const wax>, const harvest&, command_buffer&) {}).uses;
  CHECK(melts.writes == component_set<nectar>());
  CHECK(melts.reads == (component_set<wax>() | counter));

  const auto& counts = update.add("count", [](harvest&) {}).also_uses<const label>().uses;
  CHECK(counts.writes == counter);
  CHECK(counts.reads == component_set<label>());
}

TEST_CASE("a system gets the resources that its store provides") {
  auto hive = hive_of(4);
  harvest jar;
  hive.provide(jar);
  schedule update{"Update"};
  update.add("collect", [](query<const nectar> bees, harvest& into) {
    bees.for_each([&](const nectar& load) { into.total += load.amount; });
  });
  build_and_run(update, hive);
  CHECK(jar.total == 6);
}

TEST_CASE("systems that do not conflict run at once") {
  store hive;
  test::thread_pool pool{3};
  test::meeting all{3};
  schedule update{"Update"};
  update.add("first", write_nectar);
  update.add("read", [&](query<const nectar>) { all.attend(); }).after("first");
  update.add("read too", [&](query<const nectar>) { all.attend(); }).after("first");
  update.add("write another", [&](query<wax>) { all.attend(); });
  build_and_run(update, hive, pool, 0);
  CHECK(all.took_place());
}

TEST_CASE("sets and names fix the order, inline and on threads") {
  std::string log;
  const auto note = [&](char letter) { return [&log, letter](query<nectar>) { log += letter; }; };
  schedule update{"Update"};
  update.chain({"early", "empty", "late"});
  update.add("e", note('e')).after("late");
  update.add("d", note('d')).in_set("late").after("c");
  update.add("c", note('c')).in_set("late");
  update.add("b", note('b')).in_set("early");
  update.add("a", note('a')).before("early");

  store hive;
  build_and_run(update, hive);
  CHECK(log == "abcde");
  test::thread_pool pool{4};
  for (int run = 0; run < 100; ++run) {
    log.clear();
    update.run(hive, pool, 0);
    REQUIRE(log == "abcde");
  }
}

TEST_CASE("a system releases only those that no other stands before") {
  system_graph graph{"Update"};
  graph.add("last", {}).after("left").after("right").after("first");
  graph.add("left", {}).after("first");
  graph.add("right", {}).after("first");
  graph.add("first", {});
  REQUIRE(graph.build());
  CHECK(graph.next_after(3) == std::vector<std::size_t>{1, 2});
  CHECK(graph.next_after(1) == std::vector<std::size_t>{0});
  CHECK(graph.next_after(0).empty());
}

TEST_CASE("a thread's occupation names the system that it runs") {
  std::string log;
  const auto note = [&] { log += occupation::of_this_thread().work; };
  schedule update{"Update"};
  update.add("a", note);
  update.add("b", note);
  store hive;
  build_and_run(update, hive);
  CHECK(log == "ab");
  CHECK(occupation::of_this_thread().work == nullptr);
}

TEST_CASE("an order against an empty set holds for the sets around it") {
  std::string log;
  schedule update{"Update"};
  update.chain({"early", "empty", "empty too", "late"});
  update.add("c", [&](query<nectar>) { log += 'c'; }).in_set("late");
  update.add("b", [&](query<nectar>) { log += 'b'; }).after("empty").before("empty too");
  update.add("a", [&](query<nectar>) { log += 'a'; }).in_set("early");
  store hive;
  build_and_run(update, hive);
  CHECK(log == "abc");
}

TEST_CASE("a conflict without an order is an error that names both systems and the data") {
  schedule update{"Update"};
  SUBCASE("two writers") {
    update.add("one", write_nectar);
    update.add("other", write_nectar);
  }
  SUBCASE("a reader and a writer") {
    update.add("one", read_nectar);
    update.add("other", write_nectar);
  }
  SUBCASE("a writer and a declared reader in the same set") {
    update.add("one", write_nectar).in_set("work");
    update.add("other", do_nothing).also_uses<const nectar>().in_set("work");
  }
  CHECK(refusal_of(update)
        == "Update: systems one and other conflict over test:nectar and have no order; give them "
           "one with before(), after() or sets");
}

TEST_CASE("a conflict names all that is disputed, resources too, and nothing else") {
  schedule update{"Update"};
  update.add("one", [](query<wax, const nectar>, const harvest&) {});
  update.add("other", [](query<const wax, const nectar>, harvest&) {});
  CHECK(refusal_of(update).find("over test:harvest, test:wax and") != std::string::npos);
}

TEST_CASE("a cycle is an error") {
  schedule update{"Update"};
  update.add("bystander", do_nothing).before("a");
  update.add("a", do_nothing).after("c");
  update.add("b", do_nothing).after("a");
  update.add("c", do_nothing).after("b");
  CHECK(refusal_of(update) == "Update: system a is ordered after itself");
}

TEST_CASE("an unknown or repeated name is an error") {
  schedule update{"Update"};
  auto& fly = update.add("fly", do_nothing);
  SUBCASE("unknown") {
    fly.after("lnad");
    CHECK(refusal_of(update)
          == "Update: system fly is ordered against lnad, which is neither a system nor a set");
  }
  SUBCASE("repeated") {
    update.add("fly", do_nothing);
    CHECK(refusal_of(update) == "Update: the name fly is taken by another system or a set");
  }
}

TEST_CASE("a schedule that is not built does not run") {
  store hive;
  schedule update{"Update"};
  update.add("fly", do_nothing);
  CHECK(test::dies_saying("before it is built", [&] { update.run(hive, inline_pool()); }));
}

TEST_CASE("a schedule runs inline below a threshold of awake entities") {
  schedule update{"Update"};
  update.add("one", read_nectar);
  update.add("other", read_nectar);
  auto hive = hive_of(1000);
  const auto forks = [&](std::size_t threshold) {
    test::busy_pool pool{2};
    build_and_run(update, hive, pool, threshold);
    return !pool.offers.empty();
  };
  CHECK(forks(default_parallel_threshold));
  CHECK_FALSE(forks(1001));
  hive.put_to_sleep(handle_of(hive, 0));
  CHECK_FALSE(forks(default_parallel_threshold));
  CHECK(forks(999));
}

} // namespace
} // namespace apiary::ecs
