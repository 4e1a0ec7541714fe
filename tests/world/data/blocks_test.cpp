#include "tests/world/data/reference.hpp"
#include "world/data/blocks.hpp"

#include <map>

namespace apiary::test {
namespace {

block_state block(std::string_view name) {
  return find_block(name).value();
}

block_state block(std::string_view name, std::string_view key, std::string_view value) {
  return with_property(block(name), key, value).value();
}

/// The block entity that goes with a "type" in Mojang's block report, or "none".
std::string_view block_entity_of_class(std::string_view type) {
  static const std::map<std::string_view, std::string_view> renamed{
      {"brushable", "brushable_block"},
      {"ceiling_hanging_sign", "hanging_sign"},
      {"chiseled_book_shelf", "chiseled_bookshelf"},
      {"command", "command_block"},
      {"copper_chest", "chest"},
      {"enchantment_table", "enchanting_table"},
      {"moving_piston", "piston"},
      {"piglinwallskull", "skull"},
      {"player_head", "skull"},
      {"player_wall_head", "skull"},
      {"spawner", "mob_spawner"},
      {"standing_sign", "sign"},
      {"structure", "structure_block"},
      {"test", "test_block"},
      {"test_instance", "test_instance_block"},
      {"wall_banner", "banner"},
      {"wall_hanging_sign", "hanging_sign"},
      {"wall_sign", "sign"},
      {"wall_skull", "skull"},
      {"weathering_copper_chest", "chest"},
      {"weathering_copper_golem_statue", "copper_golem_statue"},
      {"wither_skull", "skull"},
      {"wither_wall_skull", "skull"}};
  if (const auto found = renamed.find(type); found != renamed.end())
    return found->second;
  return std::ranges::count(tables::block_entity_types, type) > 0 ? type : "none";
}

} // namespace

TEST_CASE("every state has Mojang's id and properties") {
  const auto report = read_reference("reports-26.1/blocks.json");
  if (!report)
    return;
  std::size_t seen = 0;
  for (const auto& entry : report->as_object()) {
    const std::string_view name = entry.key();
    CAPTURE(name);
    for (const auto& reported : entry.value().at("states").as_array()) {
      const auto id = static_cast<block_state>(reported.at("id").as_int64());
      auto built = block(name);
      CHECK((id == built) == reported.as_object().contains("default"));
      if (const auto* values = reported.as_object().if_contains("properties")) {
        for (const auto& each : values->as_object()) {
          CHECK(property(id, each.key()) == text_of(each.value()));
          built = with_property(built, each.key(), text_of(each.value())).value();
        }
      }
      CHECK(built == id);
      CHECK(block_name(id) == short_name(name));
      ++seen;
    }
  }
  CHECK(seen == block_state_count);
}

TEST_CASE("blocks have the block entity of their class") {
  const auto report = read_reference("reports-26.1/blocks.json");
  if (!report)
    return;
  for (const auto& entry : report->as_object()) {
    const std::string_view name = entry.key();
    CAPTURE(name);
    const auto type = block_entity_type(block(name));
    CHECK((type ? tables::block_entity_types.at(*type) : "none")
          == block_entity_of_class(short_name(text_of(entry.value().at("definition").at("type")))));
  }
}

TEST_CASE("blocks are as hard, slippery, sticky and replaceable as in vanilla") {
  const auto facts = read_reference("block-facts/blocks.json");
  if (!facts)
    return;
  REQUIRE(facts->as_object().size() == block_count);
  for (const auto& entry : facts->as_object()) {
    const std::string_view name = entry.key();
    CAPTURE(name);
    const auto state = block(name);
    CHECK(hardness(state) == float_of(entry.value().at("hardness")));
    CHECK(friction(state) == float_of(entry.value().at("friction")));
    CHECK(speed_factor(state) == float_of(entry.value().at("speed_factor")));
    CHECK(is_air(state) == entry.value().at("air").as_bool());
    CHECK(is_replaceable(state) == entry.value().at("replaceable").as_bool());
  }
}

TEST_CASE("a full cube is a state whose six faces are full") {
  const auto path = find_test_data("block-facts/states.tsv");
  if (!path)
    return;
  constexpr int full_faces_column = 10;
  std::ifstream rows{*path};
  std::string row;
  std::getline(rows, row);
  for (block_state state = 0; state < block_state_count; ++state) {
    REQUIRE(std::getline(rows, row).good());
    std::istringstream cells{row};
    std::string cell;
    for (int column = 0; column <= full_faces_column; ++column)
      cells >> cell;
    CHECK_MESSAGE(is_full_cube(state) == (cell == "63"), row);
  }
}

TEST_CASE("collision shapes follow the state") {
  CHECK(collision_shape(air).empty());
  const auto top_slab = collision_shape(block("stone_slab", "type", "top"));
  REQUIRE(top_slab.size() == 1);
  CHECK(top_slab[0].min_y == 0.5F);
  CHECK(top_slab[0].max_y == 1.0F);
  CHECK(collision_shape(block("oak_fence")).front().max_y == 1.5F);
  CHECK(collision_shape(block("oak_fence_gate", "open", "true")).empty());
}

TEST_CASE("holding fluid and being replaceable follow the state") {
  for (const auto* name : {"water", "lava", "kelp_plant", "tall_seagrass", "bubble_column"})
    CHECK(holds_fluid(block(name)));
  CHECK(holds_fluid(block("oak_stairs", "waterlogged", "true")));
  CHECK_FALSE(holds_fluid(block("oak_stairs")));
  CHECK_FALSE(holds_fluid(block("water_cauldron")));
  CHECK(is_replaceable(block("snow", "layers", "1")));
  CHECK_FALSE(is_replaceable(block("snow", "layers", "2")));
}

TEST_CASE("a state is written as in commands") {
  CHECK(to_string(air) == "minecraft:air");
  CHECK(to_string(block("oak_slab", "type", "top"))
        == "minecraft:oak_slab[type=top,waterlogged=false]");
}

TEST_CASE("an unknown property or value is refused by name") {
  CHECK_FALSE(property(block("stone"), "axis"));
  CHECK(with_property(block("stone"), "axis", "x").error().message
        == "Block minecraft:stone does not have property 'axis'");
  CHECK(with_property(block("oak_log"), "axis", "w").error().message
        == "Block minecraft:oak_log does not accept 'w' for axis property");
}

} // namespace apiary::test
