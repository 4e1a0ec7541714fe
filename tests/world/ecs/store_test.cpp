#include "tests/support/death.hpp"
#include "tests/world/ecs/sample_components.hpp"

#include <map>
#include <random>

namespace apiary::ecs {
namespace {

struct sting {
  static constexpr std::string_view name = "test:sting";
  std::uint8_t barbs = 0;
};

/// Text that shares a pointer, whose count tells how many there are.
struct oath : std::string {
  std::shared_ptr<int> queen;
};

struct loyalty {
  static constexpr std::string_view name = "test:loyalty";
  oath sworn;
};

bytes encoding_of(row_ref row) {
  bytes data;
  row.rows->encode_row(data, row.index);
  return data;
}

TEST_CASE("a handle dies with its entity, even when its slot is used again") {
  store hive;
  CHECK_FALSE(hive.alive({}));
  const auto old = hive.spawn(bee(1), bundle::of(nectar{1}));
  CHECK_FALSE(hive.alive({}));
  hive.despawn(old);
  CHECK_FALSE(hive.find(bee(1)));

  const auto young = hive.spawn(bee(2), bundle::of(nectar{2}));
  REQUIRE(young.index == old.index);
  CHECK(hive.alive(young));
  CHECK_FALSE(hive.alive(old));
  CHECK(test::dies_saying("an entity that is gone", [&] { hive.row(old); }));
}

TEST_CASE("misuse of a store stops the process") {
  auto hive = hive_of(1);
  CHECK(test::dies_saying("one UUID", [&] { hive.spawn(bee(0), {}); }));
  CHECK(test::dies_saying("lacks the component", [&] { row_of(hive, 0).get<wax>(); }));
  CHECK(test::dies_saying("nobody provides", [&] { hive.resource<harvest>(); }));
}

TEST_CASE("entities with the same components share a table") {
  store hive;
  hive.spawn(bee(0), bundle::of(nectar{1}, wax{2}));
  hive.spawn(bee(1), bundle::of(wax{3}, nectar{4}));
  hive.spawn(bee(2), bundle::of(wax{5}));
  const auto* rows = row_of(hive, 0).rows;
  CHECK(row_of(hive, 1).rows == rows);
  CHECK(row_of(hive, 2).rows != rows);
  CHECK(rows->values<nectar>()[1].amount == 4);
}

TEST_CASE("a table that grows keeps its values, aligned, and destroys each of them once") {
  const auto queen = std::make_shared<int>();
  {
    store hive;
    for (int number = 0; number < 100; ++number) {
      hive.spawn(bee(number), bundle::of(sting{3}, loyalty{{"always", queen}}, nectar{number}));
      REQUIRE(queen.use_count() == number + 2);
      // NOLINTNEXTLINE(*-reinterpret-cast)
      const auto where = reinterpret_cast<std::uintptr_t>(&row_of(hive, 0).get<loyalty>());
      REQUIRE(where % alignof(loyalty) == 0);
    }
    for (int number = 0; number < 100; ++number) {
      REQUIRE(row_of(hive, number).get<nectar>().amount == number);
      REQUIRE(row_of(hive, number).get<sting>().barbs == 3);
    }
    hive.despawn(handle_of(hive, 0));
    hive.remove(handle_of(hive, 1), component_id<loyalty>());
    hive.remove(handle_of(hive, 2), component_id<sting>());
    CHECK(queen.use_count() == 99);
  }
  CHECK(queen.use_count() == 1);
}

TEST_CASE("adding and removing a component keeps the handle and the other components") {
  auto hive = hive_of(3);
  const auto handle = handle_of(hive, 1);
  hive.add(handle, bundle::of(label{"queen"}));
  CHECK(hive.row(handle).get<nectar>().amount == 1);
  hive.remove(handle, component_id<nectar>());
  CHECK(hive.row(handle).find<nectar>() == nullptr);
  CHECK(hive.row(handle).get<label>().text == "queen");
  CHECK(row_of(hive, 2).get<nectar>().amount == 2);
}

TEST_CASE("adding replaces what is there, and removing what is not there does nothing") {
  auto hive = hive_of(3);
  hive.add(handle_of(hive, 0), bundle::of(nectar{9}));
  hive.remove(handle_of(hive, 0), component_id<wax>());
  CHECK(row_of(hive, 0).get<nectar>().amount == 9);
  CHECK(row_of(hive, 0).rows->size() == 3);
}

TEST_CASE("a group's revision changes when rows come or go, but not when they sleep") {
  auto hive = hive_of(2);
  auto& tile = hive.add_group();
  const auto empty = tile.revision();
  hive.move_to(handle_of(hive, 0), tile);
  CHECK(hive.is_in(handle_of(hive, 0), tile));
  CHECK_FALSE(hive.is_in(handle_of(hive, 1), tile));
  CHECK(test::dies_saying("still in use", [&] { hive.remove_group(tile); }));

  const auto occupied = tile.revision();
  CHECK(occupied != empty);
  hive.put_to_sleep(handle_of(hive, 0));
  CHECK(tile.revision() == occupied);
  hive.despawn(handle_of(hive, 0));
  CHECK(tile.revision() != occupied);
  hive.remove_group(tile);
  CHECK(hive.groups().size() == 1);
}

TEST_CASE("any mix of changes leaves each entity its own values and sleep") {
  struct expected {
    int nectar = 0;
    std::string label;
    bool awake = true;
  };
  store hive;
  const std::array homes{&hive.default_group(), &hive.add_group()};
  std::map<int, expected> model;
  std::mt19937 random;
  for (int turn = 0; turn < 2000; ++turn) {
    const auto number = static_cast<int>(random() % 12);
    if (model.try_emplace(number).second)
      hive.spawn(bee(number), bundle::of(nectar{}));
    const auto handle = handle_of(hive, number);
    auto& wanted = model[number];
    wanted.awake = true;
    switch (random() % 8) {
    case 0:
      hive.despawn(handle);
      model.erase(number);
      break;
    case 1:
      hive.add(handle, bundle::of(nectar{wanted.nectar = turn}));
      break;
    case 2:
      hive.add(handle, bundle::of(label{wanted.label = std::to_string(turn)}));
      break;
    case 3:
      hive.remove(handle, component_id<label>());
      wanted.label.clear();
      break;
    case 4:
      hive.move_to(handle, *homes[random() % 2]);
      break;
    case 5:
      hive.wake(handle);
      break;
    default:
      hive.put_to_sleep(handle);
      wanted.awake = false;
    }

    REQUIRE(homes[0]->size() + homes[1]->size() == model.size());
    for (const auto& [other, state] : model) {
      const auto row = row_of(hive, other);
      REQUIRE(row.id() == bee(other));
      REQUIRE(row.awake() == state.awake);
      REQUIRE(row.get<nectar>().amount == state.nectar);
      REQUIRE((row.find<label>() != nullptr ? row.get<label>().text : "") == state.label);
    }
  }
}

TEST_CASE("a row has one encoding, however its components came together") {
  store hive;
  hive.spawn(bee(0), bundle::of(nectar{1}, label{"drone"}));
  hive.add(hive.spawn(bee(1), bundle::of(label{"drone"})), bundle::of(nectar{1}));
  const auto data = encoding_of(row_of(hive, 0));
  CHECK(data == encoding_of(row_of(hive, 1)));

  const auto decoded = bundle::decode(data);
  REQUIRE(decoded);
  CHECK(decoded->signature() == component_set<nectar, label>());
  CHECK(decoded->find<nectar>()->amount == 1);
  CHECK(decoded->find<label>()->text == "drone");
}

TEST_CASE("a row that is cut, too long or of an unknown component does not decode") {
  auto data = encoding_of(row_of(hive_of(1), 0));
  for (std::size_t size = 0; size < data.size(); ++size)
    CHECK_FALSE(bundle::decode(byte_view{data}.first(size)));
  data.push_back(0);
  CHECK_FALSE(bundle::decode(data));

  const auto unknown = bundle::decode(encoded(std::vector<std::uint32_t>{0xbee}));
  REQUIRE_FALSE(unknown);
  CHECK(unknown.error().message == "an entity has the unknown component 00000bee");
  CHECK_FALSE(bundle::decode(encoded(std::vector{key_of(harvest::name)})));
}

TEST_CASE("only hashed components have a digest") {
  store hive;
  const auto row = hive.row(hive.spawn(bee(0), bundle::of(nectar{}, label{})));
  bytes scratch;
  std::string names;
  row.rows->digest_row(row.index, scratch, [&](std::string_view name, digest) { names += name; });
  CHECK(names == "test:nectar");
}

TEST_CASE("two types with one name stop the process") {
  CHECK(test::dies_saying("the names test:wax and test:wax collide",
                          [] { detail::register_type({wax::name, key_of(wax::name)}); }));
}

} // namespace
} // namespace apiary::ecs
