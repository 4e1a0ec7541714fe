#include "tests/world/game/items/checks.hpp"

using namespace apiary;
using namespace apiary::test;

TEST_CASE("tags are added, listed, selected by and removed") {
  simulated_cluster cluster{vanilla(), small_cells(1, 2)};
  cluster.run("tick freeze");
  cluster.run("summon pig -9 -60 9");
  cluster.run("summon zombie 9 -60 -9");
  expect(cluster, "tag @e list", "There are no tags on the 2 entities");
  expect(cluster, "tag @e add b", "Added tag 'b' to 2 entities");
  expect(cluster, "tag @e[type=pig] add a", "Added tag 'a' to Pig");
  expect(cluster, "tag @e[tag=a] list", "Pig has 2 tags: a, b");
  expect_refusal(cluster, "tag @e add b", "already has the tag");
  expect_refusal(cluster, "tag @e remove c", "does not have this tag");
  expect(cluster, "tag @e[tag=!a] remove b", "Removed tag 'b' from Zombie");
  CHECK(only(cluster, "@e[tag=]").components.find<entity_tags>() == nullptr);

  std::string names;
  for (int count = 0; count < 1024; ++count)
    names += fmt::format("t{},", count);
  expect(cluster, "data merge entity @n[type=pig] {Tags:[" + names + "]}", "Modified");
  expect_refusal(cluster, "tag @e[type=pig] add more", "too many tags");
  expect_refusal(cluster, "data modify entity @n[type=pig] Tags append value more", "at most 1024");
}

TEST_CASE("give drops what does not fit, and clear counts and takes") {
  simulated_cluster cluster{vanilla(), small_cells(1, 1)};
  enter(cluster, "Ann");
  cluster.run("tick freeze");
  expect_refusal(cluster, "give Ann stone 6401", "Can't give more than 6400 of [Stone]");
  expect_refusal(cluster, "clear Ann", "No items were found on player Ann");
  expect(cluster, "give Ann apple[max_stack_size=10] 385", "Gave 385 [Apple] to Ann");
  expect(cluster, "clear Ann apple 0", "Found 360 matching item(s) on player Ann");
  CHECK(cluster.inspect("@e[type=item]").entities.size() == 3);
  expect(cluster, "execute if items entity @e[type=item] contents apple", "Count: 25");
  expect(cluster, "clear Ann apple 13", "Removed 13 item(s) from player Ann");
  expect(cluster, "data get entity Ann Inventory[{Slot:1b}].count", "data: 7");
  expect_refusal(cluster, "clear Ann stone", "No items");
  expect(cluster, "clear Ann", "Removed 347");
}

TEST_CASE("item replaces the slots of players and item entities") {
  simulated_cluster cluster{vanilla(), small_cells()};
  enter(cluster, "Ann");
  cluster.run("tick freeze");
  cluster.run(summon_item("9 -60 9"));
  expect(cluster, "item replace entity Ann armor.head with stone 2",
         "Replaced a slot on Ann with [Stone]");
  expect(cluster, "item replace entity Ann weapon from entity @n[type=item] contents", "[Apple]");
  expect(cluster, "execute if data entity Ann {equipment:{head:{count:2}},SelectedItem:{count:5}}",
         "Test passed");
  expect(cluster, "execute if items entity Ann hotbar.* apple", "Count: 5");
  expect(cluster, "execute unless items entity Ann armor.* apple", "Test passed");
  expect_refusal(cluster, "item replace entity Ann weapon with stone 65", "only stack up to 64");
  expect_refusal(cluster, "item replace entity Ann saddle with stone", "No targets accepted");
  expect_refusal(cluster, "item replace entity Ann weapon from entity Ann saddle",
                 "does not have slot 106");
  cluster.run("item replace entity @e[type=item] contents with air");
  CHECK(cluster.inspect("@e[type=item]").entities.empty());
}
