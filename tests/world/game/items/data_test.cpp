#include "tests/world/game/items/checks.hpp"
#include "world/game/rules/mobs.hpp"

using namespace apiary;
using namespace apiary::test;

TEST_CASE("storage is merged, read, modified and emptied") {
  simulated_cluster cluster{vanilla(), small_cells()};
  const auto modify = [&](const std::string& how, std::string_view result) {
    expect(cluster, "data modify storage a " + how, "Modified storage minecraft:a");
    expect(cluster, "data get storage a " + how.substr(0, how.find(' ')), result);
  };
  expect(cluster, R"(data merge storage b {n:-2.5d,s:"héllo",l:[7,8]})", "Modified");
  expect(cluster, "data get storage b n 3", "after scale factor of 3.00 is -8");
  modify("l append value 2", "[2]");
  modify("l prepend value 1", "[1, 2]");
  modify("l insert 1 from storage b l[]", "[1, 7, 8, 2]");
  modify("s set string storage b s 1 -1", R"("éll")");
  modify(R"(q set value ["a,'\":",b])", R"(["a,'\":", "b"])");
  modify("c merge value {x:1b}", "{x: 1b}");
  expect(cluster, "execute if data storage a l[]", "Count: 4");
  expect(cluster, "data remove storage a l", "Modified");
  expect(cluster, "execute unless data storage a l", "Test passed");
  cluster.run("execute store result storage a n byte 60 run data get storage b s");
  expect(cluster, "data get storage a n", "44b");
}

TEST_CASE("summon's data becomes the entity's, but for its position") {
  simulated_cluster cluster{vanilla(), small_cells()};
  cluster.run("tick freeze");
  cluster.run(R"(summon pig 1.0 -60 2.0 {Pos:[9d,9d,9d],Motion:[11d,0d,0.5d],Rotation:[90f,10f],)"
              R"(Health:4f,CustomName:"Babe",Tags:["a"],data:{k:1}})");
  expect(cluster, "data get entity @n Pos",
         "Babe has the following entity data: [1.0d, -60.0d, 2.0d]");
  expect(cluster, "data get entity @n Motion", "[0.0d, 0.0d, 0.5d]");
  expect(cluster, "data get entity @n Rotation", "[90.0f, 10.0f]");
  expect(cluster, "execute if entity @e[tag=a,nbt={Health:4f,data:{k:1}}]", "Test passed");
  expect(cluster, "data remove entity @n CustomName", "Modified entity data of Pig");
}

TEST_CASE("a mob loses and regains its mind, and stays the same to clients") {
  simulated_cluster cluster{vanilla(), small_cells()};
  cluster.run("summon pig 1 -60 1 {PersistenceRequired:1b}");
  const auto shown_as = only(cluster).components.find<network_id>()->value;
  cluster.run("data merge entity @n {NoAI:1b}");
  CHECK(only(cluster).components.find<game::stroller>() == nullptr);
  cluster.run("data merge entity @n {NoAI:0b}");
  const auto pig = only(cluster);
  REQUIRE(pig.components.find<game::stroller>() != nullptr);
  CHECK(pig.components.find<game::stroller>()->persistent);
  CHECK(pig.components.find<network_id>()->value == shown_as);
  cluster.run("data merge entity @n {Health:0f}");
  cluster.run_frames(25);
  CHECK(cluster.inspect().entities.empty());
}

TEST_CASE("an item's age and delay count in ticks") {
  simulated_cluster cluster{vanilla(), small_cells()};
  cluster.run("tick freeze");
  cluster.run(summon_item("1 -60 1", "Age:5990s,PickupDelay:30s"));
  cluster.run("tick step 4");
  cluster.run_frames(6);
  expect(cluster, "execute if entity @e[nbt={Age:5994s,PickupDelay:26s}]", "Test passed");
  cluster.run("tick unfreeze");
  cluster.run_frames(10);
  CHECK(cluster.inspect().entities.empty());
}

TEST_CASE("data survives a hand-over between nodes and a change of dimension") {
  simulated_cluster cluster{vanilla(), small_cells(1, 2)};
  cluster.run("execute in the_nether run forceload add 0 0");
  cluster.run(summon_item("-1.0 -58 8.0", R"(Motion:[0.4d,0d,0d],Tags:["t"],data:{k:1})"));
  cluster.run_frames(20);
  CHECK(only(cluster, "@e[tag=t,nbt={data:{k:1}}]").feet().x > 0);
  cluster.run("data modify entity @e[tag=t,limit=1] Pos set value [-5d,-60d,-5d]");
  CHECK(only(cluster, "@e[tag=t]").feet().z == -5);
  cluster.run("execute store success entity @e[tag=t,limit=1] data.moved int 3 "
              "in the_nether run tp @e[tag=t] 4 100 4");
  CHECK(only(cluster, "@e[tag=t,nbt={data:{k:1,moved:3}}]").dimension == "minecraft:the_nether");
}

TEST_CASE("a data command that fails changes nothing") {
  simulated_cluster cluster{vanilla(), small_cells()};
  enter(cluster, "Ann");
  cluster.run("tick freeze");
  cluster.run(summon_item("9 -60 9", R"(Tags:["i"])"));
  cluster.run(R"(data merge storage a {s:"abc",l:[1,2]})");
  const std::string item = "data merge entity @n[tag=i] ";
  expect_refusal(cluster, item + R"({Tags:["x"],Item:{id:"nothing"}})", "Item is malformed");
  expect_refusal(cluster, item + "{Pos:[1d,2d]}", "3 finite numbers");
  expect_refusal(cluster, item + "{Tags:[1]}", "list of strings");
  expect_refusal(cluster,
                 "execute store result entity @n[tag=i] Motion[0] float 1" + std::string(60, '0')
                     + " if entity Ann",
                 "Test passed");
  expect_refusal(cluster, "data merge entity Ann {Health:1f}", "Unable to modify player data");
  expect_refusal(cluster, "data get block 0 -60 0", "not a block entity");
  expect_refusal(cluster, "data get storage a l[]", "single NBT value");
  expect_refusal(cluster, "data get storage a s 2", "only numeric");
  expect_refusal(cluster, "data remove storage a none", "Nothing changed");
  expect_refusal(cluster, "data modify storage a l insert 5 value 1", "Invalid list index");
  expect_refusal(cluster, "data modify storage a t set string storage a s 2 9", "2 to 9");
}

TEST_CASE("a storage that keeps doubling is stopped") {
  simulated_cluster cluster{vanilla(), small_cells()};
  cluster.run(fmt::format(R"(data merge storage a {{l:["{}"]}})", std::string(10'000, 'x')));
  const std::string doubling = "data modify storage a l append from storage a l[]";
  for (int round = 0; round < 7; ++round)
    expect(cluster, doubling, "Modified");
  expect(cluster, doubling, "too large");
}

TEST_CASE("a storage that keeps nesting is stopped") {
  simulated_cluster cluster{vanilla(), small_cells(1, 1)};
  std::string path = "a";
  for (int level = 0; level < 250; ++level)
    path += ".a";
  cluster.run("summon pig 1 -60 1");
  expect(cluster, "data modify storage a " + path + " set value 1", "Modified");
  const auto nesting = "data modify storage a " + path + " set from storage a";
  expect(cluster, nesting, "Modified");
  expect(cluster, nesting, "too deeply");
  expect(cluster, "data modify entity @n data set from storage a", "Modified");
  expect(cluster, "execute if data entity @n data.a", "Test passed");
}

TEST_CASE("a function takes its arguments from a storage") {
  auto setup = small_cells(1, 1);
  setup.functions.functions["test:mark"].text = "$tag @e add $(label)\n"
                                                "data modify entity @n[tag=m] data.n set value 2\n";
  simulated_cluster cluster{vanilla(), setup};
  cluster.run("summon pig -9 -60 9");
  cluster.run("data merge storage a {label:m}");
  cluster.run("function test:mark with storage a");
  expect(cluster, "execute if entity @e[tag=m,nbt={data:{n:2}}]", "Test passed");
}
