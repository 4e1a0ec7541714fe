#include "tests/support/columns.hpp"
#include "tests/support/death.hpp"
#include "world/block/workspace.hpp"

namespace apiary {
namespace {

using column_list = std::vector<column_pos>;

ecs::bundle pig_at(vec3 feet) {
  return make_entity(*find_entity_type("pig"), feet);
}

packed_row packed_pig(std::uint64_t number, vec3 feet) {
  ecs::store owner;
  auto pig = pig_at(feet);
  pig.set(alarm{.timer = 40});
  return pack_row(owner.row(owner.spawn({0, number}, pig)));
}

workspace empty_workspace(std::string_view cause = "test", std::uint32_t spawned_before = 0) {
  return {{.tick = 7, .seed = 1}, {-16, 64}, cause, spawned_before};
}

/// The column (0, 0) with two pigs, and the news that the column (1, 0) is not loaded.
struct borrowed_column {
  borrowed_column() { world.add_loan(asked, lent); }

  selection asked{.columns = {{0, 0}, {1, 0}}, .entities_in = {{0, 0}}};
  parcel lent{.columns = {test::flat_column({0, 0})},
              .rows = {packed_pig(2, {8, 0, 8}), packed_pig(1, {9, 0, 8})}};
  workspace world = empty_workspace();
  block_state dirt = test::block_named("dirt");
};

TEST_CASE_FIXTURE(borrowed_column, "reading a loan misses nothing and changes nothing") {
  CHECK(world.block_at({3, -1, 3}) == test::block_named("stone"));
  CHECK(world.block_at({16, -1, 0}) == unloaded);
  CHECK(world.find({0, 1})->get<position>().value.x == 9);
  CHECK_FALSE(world.find({0, 3}));
  CHECK(world.missed().empty());
  CHECK(world.changes().empty());
}

TEST_CASE_FIXTURE(borrowed_column, "a read outside the loan is a miss") {
  CHECK(world.block_at({-1, -1, 0}) == unloaded);
  world.block_at({-2, 5, 1});
  CHECK(world.missed().columns == column_list{{-1, 0}});
  CHECK(world.missed().entities_in.empty());
}

TEST_CASE_FIXTURE(borrowed_column, "entities are found by their boxes, in the order of UUIDs") {
  const auto found = world.entities_in(box::of({8, 0, 8}));
  REQUIRE(found.size() == 2);
  CHECK(found[0].id() == uuid{0, 1});
  CHECK(found[1].id() == uuid{0, 2});
  CHECK(world.entities_in(box::of({8, 1, 8})).empty());
  CHECK(world.missed().empty());
}

TEST_CASE_FIXTURE(borrowed_column, "a search misses the columns from which a box could reach in") {
  SUBCASE("none, once all entities are lent") {
    world.add_loan({.all_entities = true}, {});
    world.entities_in(box::of({8, 0, 1}));
    CHECK(world.missed().empty());
  }
  SUBCASE("the column across a near border") {
    world.entities_in(box::of({8, 0, 1}));
    CHECK(world.missed().entities_in == column_list{{0, -1}});
  }
}

TEST_CASE_FIXTURE(borrowed_column, "only what has not been asked for or lent is lacking") {
  world.add_loan({.entities = {{0, 3}}, .entities_of_type = {5}}, {});
  const selection wanted{
      {{0, 0}, {1, 0}, {2, 0}}, {{0, 0}, {1, 0}}, {{0, 1}, {0, 3}, {0, 4}}, {5, 6}};
  const auto rest = world.lacking(wanted);
  CHECK(rest.columns == column_list{{2, 0}});
  CHECK(rest.entities_in == column_list{{1, 0}});
  CHECK(rest.entities == std::vector<uuid>{{0, 4}});
  CHECK(rest.entities_of_type == std::vector<entity_type>{6});

  world.add_loan({.columns = {{2, 0}}, .all_entities = true}, {});
  CHECK(world.lacking(wanted).empty());
}

TEST_CASE_FIXTURE(borrowed_column, "an edit is read back, and leaves the lender's column alone") {
  world.set_block({1, 2, 3}, dirt);
  CHECK(world.block_at({1, 2, 3}) == dirt);
  const auto changed = world.changes();
  REQUIRE(changed.columns.size() == 1);
  CHECK(changed.columns[0]->block_at({1, 2, 3}) == dirt);
  CHECK(changed.rows.empty());
  CHECK(lent.columns[0]->block_at({1, 2, 3}) == air);
}

TEST_CASE_FIXTURE(borrowed_column, "an edit where no column is stops the process") {
  CHECK(test::dies_saying("not loaded", [&] { world.set_block({16, 0, 0}, dirt); }));
}

TEST_CASE_FIXTURE(borrowed_column, "a second loan undoes no edit and revives no entity") {
  world.set_block({1, 2, 3}, dirt);
  world.entities().despawn(world.find({0, 1})->handle());
  world.add_loan(asked, lent);
  CHECK(world.block_at({1, 2, 3}) == dirt);
  CHECK_FALSE(world.find({0, 1}));
}

TEST_CASE_FIXTURE(borrowed_column, "a moved entity is withdrawn from its old column") {
  world.find({0, 1})->get<position>().value.x = -40;
  const auto changed = world.changes();
  REQUIRE(changed.withdrawn.size() == 1);
  CHECK(changed.withdrawn[0].id == uuid{0, 1});
  CHECK(changed.withdrawn[0].column == column_pos{0, 0});
  REQUIRE(changed.rows.size() == 1);
  CHECK(changed.rows[0].column == column_pos{-3, 0});
}

TEST_CASE_FIXTURE(borrowed_column, "a removed entity is only withdrawn, a new one only added") {
  world.entities().despawn(world.find({0, 2})->handle());
  world.entities().despawn(world.spawn(pig_at({})).handle());
  const auto born = world.spawn(pig_at({})).id();
  const auto changed = world.changes();
  REQUIRE(changed.withdrawn.size() == 1);
  CHECK(changed.withdrawn[0].id == uuid{0, 2});
  REQUIRE(changed.rows.size() == 1);
  CHECK(changed.rows[0].id == born);
}

TEST_CASE("new UUIDs follow from their cause and count") {
  auto world = empty_workspace();
  const auto first = world.spawn(pig_at({})).id();
  const auto second = world.spawn(pig_at({})).id();
  CHECK(world.spawned() == 2);
  CHECK(empty_workspace().spawn(pig_at({})).id() == first);
  CHECK(empty_workspace("test", 1).spawn(pig_at({})).id() == second);
  CHECK(empty_workspace("other").spawn(pig_at({})).id() != first);
}

TEST_CASE("with a source, columns are made on demand and nothing is missed") {
  struct : column_source {
    column_ptr generate(column_pos pos) const override { return test::flat_column(pos); }
  } flat;
  auto world = empty_workspace();
  world.generate_from(flat);
  CHECK(world.block_at({-100, -1, 0}) == test::block_named("stone"));
  world.set_block({100, -1, 0}, air);
  CHECK(world.entities_in(box::of({})).empty());
  CHECK(world.missed().empty());
  REQUIRE(world.changes().columns.size() == 1);
  CHECK(world.changes().columns[0]->pos() == column_pos{6, 0});
}

} // namespace
} // namespace apiary
