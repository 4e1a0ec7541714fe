#include "tests/world/game/state/console.hpp"

using namespace apiary;
using namespace apiary::test;

namespace {

struct scored_world : frozen_world {
  scored_world() { run({"scoreboard objectives add n dummy"}); }

  void set(std::string_view holder, std::int64_t value) {
    run({fmt::format("scoreboard players set {} n {}", holder, value)});
  }

  void has(std::string_view holder, std::int64_t value) {
    expect(fmt::format("scoreboard players get {} n", holder), fmt::format("has {} [n]", value));
  }
};

} // namespace

TEST_CASE_FIXTURE(scored_world, "operations round down and wrap as Java's do") {
  struct example {
    std::int64_t left;
    std::string_view operation;
    std::int64_t right;
    std::int64_t result;
  };
  for (const auto& [left, operation, right, result] :
       std::initializer_list<example>{{-7, "/=", 2, -4},
                                      {-7, "%=", 2, 1},
                                      {7, "%=", -2, -1},
                                      {-2147483648, "/=", -1, -2147483648},
                                      {2147483647, "+=", 1, -2147483648},
                                      {65536, "*=", 65536, 0},
                                      {1, "-=", 3, -2},
                                      {1, "<", 2, 1},
                                      {1, ">", 2, 2},
                                      {1, "=", 5, 5},
                                      {8, "><", 9, 9}}) {
    set("a", left);
    set("b", right);
    run({fmt::format("scoreboard players operation a n {} b n", operation)});
    has("a", result);
  }
  has("b", 8);
  refuses("scoreboard players operation * n %= * n", "divide by zero");
  refuses("scoreboard players operation new n /= unset n", "divide by zero");
}

TEST_CASE_FIXTURE(scored_world, "scores are added, listed and reset") {
  expect("scoreboard players add a n 5", "Added 5 to [n] for a (now 5)");
  expect("scoreboard players remove b n 2", "Removed 2 from [n] for b (now -2)");
  expect("scoreboard players add * n 1", "for 2 entities");
  expect("scoreboard players list", "a, b");
  expect("scoreboard players list a", "[n]: 6");
  run({"scoreboard players reset a", "scoreboard objectives add hp health"});
  refuses("scoreboard players get a n", "none is set");
  refuses("scoreboard players set a hp 1", "read-only");
  refuses("scoreboard players set a nothing 1", "Unknown scoreboard objective");
  refuses("scoreboard objectives add n dummy", "already exists");
  refuses("scoreboard objectives setdisplay list", "already empty");
}

TEST_CASE_FIXTURE(scored_world, "execute tests and stores scores") {
  run({"execute store result score a n run time set 3",
       "execute store success score b n run seed"});
  has("a", 3);
  has("b", 1);
  for (const std::string test : {"> b n", ">= b n", "= a n", "<= a n", "matches 3.."})
    expect("execute if score a n " + test, "Test passed");
  for (const std::string test : {"< b n", "<= b n", "= b n", "> a n", "= unset n", "matches ..2"})
    expect("execute if score a n " + test, "Test failed");
  run({"execute store result score a n run scoreboard objectives remove n"});
  expect("scoreboard objectives list", "no objectives");
}

TEST_CASE_FIXTURE(scored_world, "clients hear of a score only if it is displayed and differs") {
  enter(cluster, "Alice");
  const auto scores = [&](const std::string& line) {
    return packets_from("Alice", sent::set_score, {"scoreboard " + line});
  };
  CHECK(scores("players set a n 1") + scores("players set b n 2") == 0);
  CHECK(scores("objectives setdisplay sidebar n") == 2);
  CHECK(scores("objectives setdisplay sidebar.team.red n") == 0);
  CHECK(scores("players set * n 2") == 1);
  CHECK(scores("players display name a n 'A'") == 1);
  CHECK(scores("players display name a n 'A'") == 0);
  CHECK(scores("players display numberformat b n blank") == 1);
}

TEST_CASE_FIXTURE(frozen_world, "a trigger works once, and deaths are counted") {
  enter(cluster, "Alice");
  // A failure after `execute as` is not reported.
  constexpr std::string_view after_a_fork;
  run({"scoreboard objectives add t trigger", "scoreboard objectives add d deathCount"});
  refuses("execute as Alice run trigger t", after_a_fork);
  refuses("scoreboard players enable Alice d", "only works on trigger");
  run({"scoreboard players enable Alice t"});
  refuses("scoreboard players enable Alice t", "already enabled");
  expect("execute as Alice run trigger t add 4", "added 4");
  refuses("execute as Alice run trigger t", after_a_fork);
  run({"kill Alice"});
  expect("scoreboard players get Alice t", "has 4");
  expect("scoreboard players get Alice d", "has 1");
}

TEST_CASE_FIXTURE(frozen_world, "teams have members and options") {
  run({"team add red 'Reds'", "team add blue", "team join red a", "team join red b"});
  expect("team join blue b", "Added b to team [blue]");
  expect("team list red", "[Reds] has 1 member(s): a");
  for (const std::string option :
       {"color red", "friendlyFire false", "seeFriendlyInvisibles false", "collisionRule never",
        "nametagVisibility never", "deathMessageVisibility never", "displayName 'R'"}) {
    expect("team modify red " + option, "[R");
    refuses("team modify red " + option, "Nothing changed");
  }
  expect("team empty red", "Removed 1 member");
  refuses("team empty red", "already empty");
  refuses("team add red", "already exists");
  refuses("team join green a", "Unknown team");
  run({"team remove blue", "team add blue"});
  expect("team list blue", "no members");
}
