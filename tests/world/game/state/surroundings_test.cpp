#include "tests/world/game/state/console.hpp"
#include "world/entity/player.hpp"

using namespace apiary;
using namespace apiary::test;

TEST_CASE_FIXTURE(frozen_world, "a clock runs at its rate unless something pauses it") {
  run({"time set 100"});
  pass(10);
  expect("time query time", "is at 110 tick");
  run({"time rate 0.25"});
  pass(10);
  expect("time query time", "is at 112 tick");
  run({"gamerule advance_time false"});
  pass(10);
  run({"time pause", "gamerule advance_time true"});
  pass(10);
  run({"time resume"});
  pass(2);
  expect("time query time", "is at 113 tick");
}

TEST_CASE_FIXTURE(frozen_world, "time knows markers and timelines") {
  run({"time set 2d", "time set noon"});
  expect("time query day", "is at 6000 tick");
  expect("time query day repetition", "passed 2 repetition");
  expect("time add -9d", "to 0 tick");
  expect("time of the_end set 7", "Set minecraft:the_end to 7");
  refuses("time set teatime", "does not exist");
  refuses("time of the_end query day", "is not valid for clock");
  refuses("execute in the_nether run time add 1", "no default clock");
}

TEST_CASE_FIXTURE(frozen_world, "rain fades in and ends on time, not counting a pause") {
  enter(cluster, "Alice");
  const auto events_in = [&](int ticks) {
    const auto before = packets_so_far("Alice", sent::game_event);
    pass(ticks);
    return packets_so_far("Alice", sent::game_event) - before;
  };
  expect("weather rain 120", "Set the weather to rain");
  CHECK(events_in(110) == 101);
  run({"gamerule advance_weather false"});
  CHECK(events_in(30) == 0);
  run({"gamerule advance_weather true"});
  CHECK(events_in(9) == 0);
  CHECK(events_in(1) > 0);
}

TEST_CASE_FIXTURE(frozen_world, "each dimension has a border that moves with the ticks") {
  enter(cluster, "Alice");
  run({"worldborder set 100"});
  expect("worldborder add 100 1s", "Growing the world border to 200.0 blocks wide over 1.00");
  pass(5);
  expect("worldborder get", "currently 125 block");
  expect("execute in the_nether run worldborder get", "currently 59999968 block");
  CHECK(packets_from("Alice", sent::set_border_center, {"worldborder center 1 2"}) == 1);
  CHECK(packets_from("Alice", sent::set_border_center,
                     {"execute in the_nether run worldborder center 3 4"})
        == 0);
  expect("worldborder damage amount 1", "to 1.00 per block");
  expect("worldborder warning time 2s", "to 2.00 second");
  refuses("worldborder set 0.5", "smaller than 1");
  refuses("worldborder add 59999968", "cannot be bigger");
  refuses("worldborder center 30000000 0", "further out");
  refuses("worldborder damage buffer 5", "Nothing changed");
  refuses("worldborder warning distance 5", "Nothing changed");
}

TEST_CASE_FIXTURE(frozen_world, "difficulty and game rules are set and read") {
  refuses("difficulty easy", "did not change");
  run({"difficulty hard", "gamerule minecraft:pvp false", "gamerule respawn_radius 3"});
  expect("difficulty", "is Hard");
  expect("gamerule pvp", "set to: false");
  expect("gamerule respawn_radius", "set to: 3");
  refuses("gamerule max_snow_accumulation_height 9", "must not be more than 8");
}

TEST_CASE_FIXTURE(frozen_world, "spawns are set for the world and for a player") {
  enter(cluster, "Alice");
  expect("setworldspawn 1 2 3 270 0", "to 1, 2, 3 [-90.0, 0.0] in minecraft:overworld");
  run({"spawnpoint Alice 7 8 9", "execute in the_end run spawnpoint Alice 4 5 6"});
  const auto alice = only(cluster, "Alice");
  REQUIRE(alice.components.find<spawn_point>() != nullptr);
  CHECK(
      (alice.components.find<spawn_point>()->place == spawn_place{"minecraft:the_end", {4, 5, 6}}));
  refuses("spawnpoint", "A player is required");
  refuses("setworldspawn 40000000 0 0", "outside");
}

TEST_CASE_FIXTURE(frozen_world, "a boss bar tells its viewers only what has changed") {
  enter(cluster, "Alice");
  const auto events = [&](const std::string& line) {
    return packets_from("Alice", sent::boss_event, {line});
  };
  CHECK(events("bossbar add hive 'Hive'") == 0);
  CHECK(events("bossbar set hive players @a") == 1);
  CHECK(events("execute store result bossbar hive value run time set 40") == 1);
  CHECK(events("bossbar set hive visible false") == 1);
  CHECK(events("bossbar set hive color red") == 0);
  expect("bossbar get hive value", "[Hive] has a value of 40");
  expect("bossbar get hive players", "1 player(s) currently online: Alice");
  refuses("bossbar add hive 'Again'", "already exists");
  refuses("bossbar set hive max 100", "Nothing changed");
  refuses("bossbar remove nest", "No bossbar exists");
  run({"bossbar remove hive"});
  expect("bossbar list", "no custom bossbars");
}

TEST_CASE_FIXTURE(frozen_world, "sounds and particles reach only those in range") {
  enter(cluster, "Alice");
  const std::string far = "execute positioned 40 -60 0 run ";
  refuses(far + "playsound hum master Alice", "too far away");
  expect(far + "playsound hum master Alice ~ ~ ~ 3", "Played sound minecraft:hum to Alice");
  expect(far + "playsound hum master Alice ~ ~ ~ 1 1 0.5", "Played sound");
  refuses(far + "particle flame", "not visible");
  expect(far + "particle flame ~ ~ ~ 0 0 0 0 1 force", "Displaying particle");
  refuses("execute in the_end positioned 0 -60 0 run particle flame", "not visible");
  expect("stopsound Alice music hum", "Stopped sound 'minecraft:hum' on source 'music'");
  expect("stopsound Alice * hum", "Stopped sound 'minecraft:hum'");
  CHECK(packets_so_far("Alice", sent::sound) == 2);
  CHECK(packets_so_far("Alice", sent::level_particles) == 1);
}
