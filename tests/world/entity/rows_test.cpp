#include "tests/support/death.hpp"
#include "world/entity/player.hpp"
#include "world/entity/rows.hpp"

namespace apiary {
namespace {

struct one_player {
  digest hashed() const {
    bytes scratch;
    return digest_row(alex, scratch);
  }

  ecs::store entities;
  ecs::row_ref alex = entities.row(entities.spawn({1, 2}, make_player("Alex", {-0.5, 64, 16})));
};

TEST_CASE_FIXTURE(one_player, "a row arrives as it was packed") {
  alex.get<inventory>().slots[inventory::off_hand] = {5, 3, {1, 2}};
  alex.get<network_id>().value = 77;
  const auto packed = pack_row(alex);
  CHECK(packed.id == uuid{1, 2});
  CHECK(packed.column == column_pos{-1, 1});
  CHECK(packed.network_id == 77);

  ecs::store elsewhere;
  const auto arrived = elsewhere.row(elsewhere.spawn(packed.id, unpack_row(packed)));
  CHECK(arrived.get<player>().username == "Alex");
  CHECK(arrived.get<inventory>().slots == alex.get<inventory>().slots);
  CHECK(pack_row(arrived).components == packed.components);
  CHECK(digest_row(packed) == hashed());
}

TEST_CASE_FIXTURE(one_player, "unpacking takes the routed network id, and clears the alarm") {
  alex.get<alarm>() = {5, 6};
  auto packed = pack_row(alex);
  packed.network_id = 9;
  const auto components = unpack_row(packed);
  CHECK(components.find<network_id>()->value == 9);
  CHECK(components.find<alarm>()->timer == 0);
}

TEST_CASE_FIXTURE(one_player, "a broken row stops the process") {
  auto packed = pack_row(alex);
  packed.components.pop_back();
  CHECK(test::dies_saying("components do not fill", [&] { unpack_row(packed); }));
}

TEST_CASE_FIXTURE(one_player, "a row's digest covers its state and UUID, but no cache") {
  const auto before = hashed();
  alex.get<network_id>().value = 1;
  alex.get<alarm>().timer = 2;
  alex.get<shown>().yaw = 3;
  CHECK(hashed() == before);

  auto twin = pack_row(alex);
  ++twin.id.low;
  CHECK(digest_row(twin) != before);
  alex.get<motion>().on_ground = true;
  CHECK(hashed() != before);
}

TEST_CASE("an entity is made inside the world") {
  CHECK(make_player("Alex", {1e12, 0, 0}).find<position>()->value.x == horizontal_limit);
}

TEST_CASE("an entity ages only while its clock runs") {
  lifetime life;
  life.set_running(true, 100);
  life.set_running(true, 105);
  CHECK(life.age(110) == 10);
  life.set_running(false, 110);
  CHECK(life.age(500) == 10);
  life.set_running(true, 500);
  CHECK(life.age(501) == 11);
}

TEST_CASE("selections add up to sorted lists without repeats") {
  selection wanted;
  CHECK(wanted.empty());
  wanted.add({.columns = {{2, 0}, {-1, 0}, {2, 0}}, .all_entities = true});
  wanted.add({.columns = {{0, 0}, {-1, 0}}, .entities_of_type = {4, 3}});
  CHECK(wanted.columns == std::vector<column_pos>{{-1, 0}, {0, 0}, {2, 0}});
  CHECK(wanted.entities_of_type == std::vector<entity_type>{3, 4});
  CHECK(wanted.all_entities);
}

} // namespace
} // namespace apiary
