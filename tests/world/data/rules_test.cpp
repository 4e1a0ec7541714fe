// Game rules, damage types, health, dimension types, clocks and flat worlds.

#include "tests/world/data/reference.hpp"
#include "world/data/damage_types.hpp"
#include "world/data/dimension_types.hpp"
#include "world/data/entity_health.hpp"
#include "world/data/game_rules.hpp"
#include "world/data/generator_settings.hpp"
#include "world/data/registries.hpp"
#include "world/data/world_clocks.hpp"

namespace apiary::test {
namespace {

TEST_CASE("game rules have the names, types and bounds of vanilla's command") {
  const auto report = read_reference("reports-26.1/commands.json");
  if (!report)
    return;
  const auto& nodes = report->at_pointer("/children/gamerule/children").as_object();
  CHECK(nodes.size() == 2 * game_rule_table.size()); // with and without the namespace
  for (const auto& node : nodes) {
    const auto index = find_game_rule(node.key());
    REQUIRE(index);
    const game_rule& rule = game_rule_table[*index];
    CAPTURE(rule.name);
    const auto& argument = node.value().at_pointer("/children/value");
    CHECK(rule.is_boolean == (text_of(argument.at("parser")) == "brigadier:bool"));
    if (rule.is_boolean)
      continue;
    const auto& bounds = argument.at("properties").as_object();
    CHECK(rule.min == bounds.at("min").as_int64());
    CHECK(rule.max == (bounds.contains("max") ? bounds.at("max").as_int64() : INT32_MAX));
  }
}

TEST_CASE("game rules are found by name") {
  CHECK(game_rule_table[game_rule_index("random_tick_speed")].default_value == 3);
  CHECK(find_game_rule("minecraft:pvp") == game_rule_index("pvp"));
  CHECK(!find_game_rule("keepInventory"));
  CHECK(std::ranges::is_sorted(game_rule_table, {}, &game_rule::name));
}

TEST_CASE("damage types have their messages and tags") {
  const auto data = game_data::load(std::nullopt).value();
  const damage_type* kill = find_damage_type("generic_kill");
  REQUIRE(kill);
  CHECK(kill->id == data.id_of("damage_type", "generic_kill"));
  CHECK(kill->message_id == "genericKill");
  CHECK(kill->has_tag(data, "bypasses_invulnerability"));
  CHECK(!kill->has_tag(data, "is_fall"));
  CHECK(!kill->has_tag(data, "bypasses_cooldown"));
  CHECK(!find_damage_type("boredom"));
}

TEST_CASE("living entities have vanilla's health") {
  CHECK(max_health(*find_entity_type("pig")) == 10);
  CHECK(max_health(*find_entity_type("player")) == 20);
  CHECK(max_health(*find_entity_type("item")) == 0);
  const auto facts = read_reference("block-facts/entities-26.1.json");
  if (!facts)
    return;
  for (const auto& entry : facts->as_object())
    if (const auto* health = entry.value().as_object().if_contains("max_health"))
      CHECK(max_health(find_entity_type(entry.key()).value()) == float_of(*health));
}

TEST_CASE("dimension types are those that clients are sent") {
  const dimension_type& overworld = *find_dimension_type("overworld");
  CHECK(overworld.min_y == -64);
  CHECK(overworld.height == 384);
  CHECK(overworld.has_skylight);
  CHECK(overworld.default_clock == find_world_clock("overworld")->id);
  const dimension_type& nether = *find_dimension_type("minecraft:the_nether");
  CHECK(nether.height == 256);
  CHECK(!nether.has_skylight);
  CHECK(nether.coordinate_scale == 8);
  CHECK(!nether.default_clock);
  CHECK(find_dimension_type("the_end")->default_clock == find_world_clock("the_end")->id);
}

TEST_CASE("a clock moves forward to its markers") {
  const world_clock& clock = *find_world_clock("overworld");
  const time_marker* noon = clock.find_marker("noon");
  REQUIRE(noon);
  CHECK(noon->show_in_commands);
  CHECK(noon->next_after(0) == 6000);
  CHECK(noon->next_after(6000) == 30'000);
  CHECK(noon->next_after(50'000) == 54'000);
  CHECK(clock.find_marker("roll_village_siege")->ticks == 18'000);
  CHECK(!clock.find_marker("roll_village_siege")->show_in_commands);
  CHECK(!find_world_clock("the_end")->find_marker("noon"));
}

TEST_CASE("a timeline counts its cycles") {
  CHECK(find_timeline("day")->ticks_at(50'000) == 2000);
  CHECK(find_timeline("day")->repetitions_at(50'000) == 2);
  CHECK(find_timeline("early_game")->ticks_at(50'000) == 50'000);
}

TEST_CASE("generator settings give layers and a biome") {
  for (const auto* json : {"", "{}"}) {
    const auto classic = parse_generator_settings(json).value();
    CHECK(classic.layers.size() == 4);
    CHECK(classic.biome == find_entry("worldgen/biome", "plains"));
  }
  const auto desert = parse_generator_settings(R"({"biome": "minecraft:desert", "layers": [
      {"block": "minecraft:stone", "height": 1}, {"block": "sand", "height": 2}]})")
                          .value();
  CHECK(desert.layers
        == std::vector{*find_block("stone"), *find_block("sand"), *find_block("sand")});
  CHECK(desert.biome == find_entry("worldgen/biome", "desert"));
  CHECK(parse_generator_settings(R"({"layers": []})").value().layers.empty());
}

TEST_CASE("bad generator settings are refused with the cause") {
  const auto refused = [](std::string_view json, std::string_view cause) {
    const auto settings = parse_generator_settings(json);
    return !settings && settings.error().message.find(cause) != std::string::npos;
  };
  CHECK(refused("{", "bad JSON"));
  CHECK(refused(R"({"biome": "moon"})", R"(unknown biome "moon")"));
  CHECK(refused(R"({"layers": 1})", "must be a list"));
  CHECK(refused(R"({"layers": [{"block": "cheese", "height": 1}]})", R"(unknown block "cheese")"));
  CHECK(refused(R"({"layers": [{"block": "dirt", "height": -1}]})", "a count"));
  CHECK(refused(R"({"layers": [{"block": "dirt", "height": 385}]})", "384 blocks"));
}

} // namespace
} // namespace apiary::test
