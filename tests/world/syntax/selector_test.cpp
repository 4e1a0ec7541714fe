#include "tests/world/syntax/sample_commands.hpp"

namespace apiary::syntax::test {
namespace {

using pool = selector::pool;
using order = selector::order;

selector select(std::string_view written) {
  return value_as<selector>("entities", written);
}

std::string refusal(std::string_view written) {
  return refusal_as("entities", written);
}

TEST_CASE("each selector letter is a pool, an order and a limit") {
  const auto is = [](std::string_view written, pool candidates, order sort, std::int32_t limit) {
    const auto read = select(written);
    return read.candidates == candidates && read.sort == sort && read.limit == limit;
  };
  CHECK(is("@s", pool::self, order::arbitrary, 1));
  CHECK(is("@a", pool::players, order::arbitrary, selector::unlimited));
  CHECK(is("@p", pool::players, order::nearest, 1));
  CHECK(is("@r", pool::players, order::random, 1));
  CHECK(is("@e[]", pool::entities, order::arbitrary, selector::unlimited));
  CHECK(is("@n", pool::entities, order::nearest, 1));
  CHECK(is("@p[ limit = 3 , sort=furthest, ]", pool::players, order::furthest, 3));
}

TEST_CASE("a word is a UUID or a player's name") {
  CHECK(select("Alex").candidates == pool::named_player);
  CHECK(select("'Alex'").player_name == "Alex");
  CHECK(select("0-0-1-0-2").candidates == pool::by_uuid);
  CHECK(select("0-0-1-0-2").id == uuid{1, 2});
  CHECK(refusal("seventeen_letters") == "argument.entity.invalid@2");
}

TEST_CASE("filters require one value or exclude several") {
  const auto read = select("@e[type=!pig,type=! minecraft:cow,name=\"A b\",gamemode=!creative]");
  CHECK_FALSE(read.type.accepts(*find_entity_type("pig")));
  CHECK_FALSE(read.type.accepts(*find_entity_type("cow")));
  CHECK(read.type.accepts(*find_entity_type("zombie")));
  CHECK(read.name.accepts("A b"));
  CHECK_FALSE(read.name.accepts("A"));
  CHECK_FALSE(read.mode.accepts(game_mode::creative));
  CHECK(read.mode.accepts(game_mode::survival));
}

TEST_CASE("a distance is a range with optional ends") {
  CHECK(select("@e[distance=3]").distance == number_range{3, 3});
  CHECK(select("@e[distance=..2.5]").distance == number_range{{}, 2.5});
  CHECK(select("@e[distance=.5..]").distance == number_range{0.5, {}});
  CHECK(select("@e[distance=1..2]").distance == number_range{1, 2});
  CHECK(refusal("@e[distance=..]") == "argument.range.empty@14");
  CHECK(refusal("@e[distance=2..1]") == "argument.range.swapped@14");
  CHECK(refusal("@e[distance=1..2-]") == "parsing.double.invalid@14");
  CHECK(refusal("@e[distance=-1..]") == "argument.entity.options.distance.negative@14");
}

TEST_CASE("a malformed selector is refused") {
  CHECK(refusal("@") == "argument.entity.selector.missing@3");
  CHECK(message_as("entities", "@é") == "Unknown selector type '@é'");
  CHECK(refusal("@e[colour=red]") == "argument.entity.options.unknown@5");
  CHECK(refusal("@e[limit]") == "argument.entity.options.valueless@5");
  CHECK(refusal("@e[limit=1") == "argument.entity.options.unterminated@12");
  CHECK(refusal("@e[limit=0]") == "argument.entity.options.limit.toosmall@11");
  CHECK(refusal("@e[sort=best]") == "argument.entity.options.sort.irreversible@10");
  CHECK(refusal("@e[type=!yeti]") == "argument.entity.options.type.invalid@10");
  CHECK(refusal("@e[gamemode=god]") == "argument.entity.options.mode.invalid@14");
}

TEST_CASE("an option is refused where it cannot apply") {
  CHECK(refusal("@a[type=pig]") == "argument.entity.options.inapplicable@5");
  CHECK(refusal("@s[limit=1]") == "argument.entity.options.inapplicable@5");
  CHECK(refusal("@e[limit=1,limit=2]") == "argument.entity.options.inapplicable@13");
  CHECK(refusal("@e[name=a,name=!b]") == "argument.entity.options.inapplicable@12");
  CHECK(refusal("@e[name=!a,name=b]") == "argument.entity.options.inapplicable@18");
}

TEST_CASE("vanilla's other options are called unsupported, not unknown") {
  CHECK(message_as("entities", "@e[predicate=a]")
        == "Could not parse command: the selector option 'predicate' is not supported");
}

TEST_CASE("an argument can insist on one target, or on players") {
  CHECK(refusal_as("entity", "@e") == "argument.entity.toomany@0");
  CHECK(refusal_as("entity", "@e[limit=1]") == "accepted");
  CHECK(refusal_as("player", "@a") == "argument.player.toomany@0");
  for (const auto* written : {"@e", "@n", "@e[type=!player]", "0-0-0-0-1"})
    CHECK(refusal_as("players", written) == "argument.player.entities@0");
  for (const auto* written : {"@s", "@r", "Alex", "@e[type=player]", "@e[gamemode=!survival]"})
    CHECK(refusal_as("players", written) == "accepted");
}

TEST_CASE("a game profile is any name, or a selector of players") {
  CHECK(value_as<selector>("game_profile", "Zoë").player_name == "Zoë");
  CHECK(value_as<selector>("game_profile", "@a").candidates == pool::players);
  CHECK(refusal_as("game_profile", "@e") == "argument.player.entities@0");
}

TEST_CASE("selectors need permission level 2, and names do not") {
  const auto commands = tree_of("wave <to:players>");
  CHECK(test::refusal(commands, "wave @a", 1) == "argument.entity.selector.not_allowed@5");
  CHECK(test::refusal(commands, "wave @a", 2) == "accepted");
  CHECK(test::refusal(commands, "wave Alex", 0) == "accepted");
}

} // namespace
} // namespace apiary::syntax::test
