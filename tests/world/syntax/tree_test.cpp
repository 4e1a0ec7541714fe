#include "tests/world/syntax/sample_commands.hpp"

#include <fmt/ranges.h>

#include <random>

namespace apiary::syntax::test {
namespace {

std::string line_refusal(std::string_view line, int permission_level = console_level) {
  return test::refusal(sample_commands(), line, permission_level);
}

std::string help(const tree& commands, int permission_level, std::string_view command = {}) {
  return fmt::to_string(fmt::join(commands.usage(permission_level, command), "; "));
}

std::string context_of(std::string_view line) {
  const auto command = sample_commands().parse(line, console_level);
  REQUIRE_FALSE(command);
  return in_english(describe(command.error(), line)[1]);
}

TEST_CASE("a parsed command has its literals, and its arguments in order") {
  const auto command = sample_commands().parse("setblock 1 2 3 stone keep", 2);
  REQUIRE(command);
  CHECK(command->literals == std::vector<std::string>{"setblock", "keep"});
  CHECK(command->has_literal("keep"));
  CHECK_FALSE(command->has_literal("destroy"));
  REQUIRE(command->arguments.size() == 2);
  CHECK(command->arguments[0].name == "pos");
  CHECK(command->get<block_input>("block").state == find_block("stone"));
  CHECK(command->find<position>("elsewhere") == nullptr);
}

TEST_CASE("an optional tail may stop at any of its brackets, and nowhere else") {
  const auto commands = tree_of("x [a b [c]] [d]");
  for (const auto* line : {"x", "x a b", "x a b c", "x a b c d"})
    CHECK(test::refusal(commands, line) == "accepted");
  CHECK(test::refusal(commands, "x a") == "command.unknown.command@3");
  CHECK(test::refusal(commands, "x d") == "command.unknown.argument@2");
}

TEST_CASE("of ambiguous branches, the one that takes the whole line wins") {
  CHECK(matched_pattern("teleport 1 2 3") == "teleport <location:vec3>");
  CHECK(matched_pattern("teleport 1") == "teleport <destination:entity>");
  CHECK(matched_pattern("teleport 1 2") == "teleport <targets:entities> <destination:entity>");
  CHECK(matched_pattern("teleport 1 2 3 4")
        == "teleport <targets:entities> <location:vec3> [<rotation:rotation>]");
  CHECK(matched_pattern("teleport @e ~ ~ ~ facing 0 0 0").ends_with("<facingLocation:vec3>"));
  CHECK(matched_pattern("tick step stop") == "tick step|sprint stop");
}

TEST_CASE("a branch that was given up leaves nothing behind") {
  const auto command = sample_commands().parse("teleport Alex Steve", 2);
  REQUIRE(command);
  REQUIRE(command->arguments.size() == 2);
  CHECK(command->get<selector>("targets").player_name == "Alex");
  CHECK(command->get<selector>("destination").player_name == "Steve");
}

TEST_CASE("an alias stands for its command, with the forms that are added later") {
  auto commands = tree_of("kill");
  REQUIRE(commands.alias("k", "kill"));
  REQUIRE(commands.alias("slay", "k"));
  REQUIRE(commands.add({.pattern = "kill all", .id = 7}));
  CHECK(commands.parse("k", 0).value().literals == std::vector<std::string>{"kill"});
  CHECK(commands.parse("slay all", 0).value().id == 7);
  CHECK_FALSE(commands.alias("k", "kill"));
  CHECK_FALSE(commands.alias("v", "vanish"));
  CHECK_FALSE(commands.alias("two words", "kill"));
  CHECK_FALSE(commands.add({.pattern = "k none"}));
}

TEST_CASE("a line that fits no form is refused where vanilla points") {
  CHECK(line_refusal("") == "command.unknown.command@0");
  CHECK(line_refusal("fly") == "command.unknown.command@0");
  CHECK(line_refusal("tick") == "command.unknown.command@4");
  CHECK(line_refusal("tick slower") == "command.unknown.argument@5");
  CHECK(line_refusal("tick query now") == "command.unknown.argument@11");
  CHECK(line_refusal("list ") == "command.unknown.argument@4");
  CHECK(line_refusal("tick rate 5x") == "command.expected.separator@11");
  CHECK(line_refusal("tp @e") == "command.unknown.command@5");
  CHECK(line_refusal("tp @x") == "command.unknown.argument@3");
  CHECK(line_refusal("tp @e ~ ~ ~ 4") == "argument.rotation.incomplete@12");
  // Here "1" also reads as a player's name, and that branch has no malformed argument.
  CHECK(line_refusal("tp @e 1 2 3 4") == "command.unknown.argument@8");
}

TEST_CASE("permission belongs to the form, and a node exists for whoever may use one through it") {
  tree commands;
  REQUIRE(commands.add({.pattern = "home set <name:word>", .permission = 1}));
  REQUIRE(commands.add({.pattern = "home [purge]", .permission = 3}));
  CHECK(test::refusal(commands, "home set a", 0) == "command.unknown.command@0");
  CHECK(test::refusal(commands, "home set a", 1) == "accepted");
  CHECK(test::refusal(commands, "home", 2) == "command.unknown.command@4");
  CHECK(test::refusal(commands, "home purge", 2) == "command.unknown.argument@5");
  CHECK(test::refusal(commands, "home purge", 3) == "accepted");
  CHECK(help(commands, 0).empty());
  CHECK(help(commands, 1) == "/home set <name>");
  CHECK(help(commands, 3) == "/home [set|purge]");
  CHECK(line_refusal("tp 1 2 3", 1) == "command.unknown.command@0");
}

TEST_CASE("a malformed pattern is an error") {
  for (const auto* pattern : {"",
                              "x ",
                              "x  y",
                              "<a:word>",
                              "[x]",
                              "x <a>",
                              "x <a:word",
                              "x <a:word>y",
                              "x <a:wordy>",
                              "x [a",
                              "x a]",
                              "x a] [b",
                              "x [a] b",
                              "x []",
                              "x a||b",
                              "x a|a",
                              "x <a:word> <a:word>",
                              "x <a:message> b",
                              "x <a:word(1)>",
                              "x <a:integer(1.5)>",
                              "x <a:integer(2,1)>",
                              "x <a:integer(1,)>",
                              "x <a:time(1,2)>"})
    CHECK_MESSAGE(!tree{}.add({.pattern = pattern}), std::string{pattern});
  CHECK_FALSE(tree{}.add({.pattern = "x", .permission = 5}));
  CHECK(tree{}.add({.pattern = "x <a:wordy>"}).error().message
        == "cannot add the command \"x <a:wordy>\": there is no argument type 'wordy'");
  CHECK(test::refusal(tree_of("x <|<=|* <a:word>"), "x <= b") == "accepted");
}

TEST_CASE("patterns are bounded in depth and in their number of paths") {
  const auto repeated = [](std::string_view step, std::size_t times) {
    return fmt::format("x {}", fmt::join(std::vector(times, step), " "));
  };
  CHECK(tree{}.add({.pattern = repeated("a", 31)}));
  CHECK_FALSE(tree{}.add({.pattern = repeated("a", 32)}));
  CHECK_FALSE(tree{}.add({.pattern = repeated("a|b", 13)}));
}

TEST_CASE("a pattern that clashes with another changes nothing") {
  auto commands = tree_of("x b <n:integer(0)>");
  CHECK_FALSE(commands.add({.pattern = "x a|b <n:integer(0)>"}));
  CHECK_FALSE(commands.add({.pattern = "x a|b <n:integer(1)> more"}));
  CHECK_FALSE(commands.add({.pattern = "x a|b n"}));
  CHECK(help(commands, 0) == "/x b <n>");
}

TEST_CASE("help lists the commands of a level as vanilla does") {
  CHECK(help(sample_commands(), 0) == "/help [<command>]; /list [uuids]");
  CHECK(help(sample_commands(), 2)
        == "/teleport (<location>|<destination>|<targets>); /forceload (add|remove|query); "
           "/setblock <pos> <block> [destroy|keep|replace|strict]; /summon <entity> [<pos>]; "
           "/gamemode <gamemode> [<target>]; /kill [<targets>]; /say <message>; "
           "/help [<command>]; /list [uuids]; /tp -> teleport");
}

TEST_CASE("help for one command lists its branches") {
  const auto& commands = sample_commands();
  CHECK(help(commands, 4, "tick")
        == "/tick query; /tick freeze; /tick unfreeze; /tick rate <rate>; "
           "/tick step [stop|<time>]; /tick sprint (stop|<time>)");
  CHECK(help(commands, 4, "tick step") == "/tick step [stop]; /tick step [<time>]");
  CHECK(help(commands, 4, "tp")
        == "/tp <location>; /tp <destination>; /tp <targets> (<location>|<destination>)");
  CHECK(help(commands, 4, "stop") == "/stop");
  CHECK(help(commands, 3, "stop").empty());
  CHECK(help(commands, 4, "fly").empty());
}

TEST_CASE("an error is described in two lines that point at the place") {
  constexpr std::string_view line = "setblock 1 2 3 cheese keep";
  const auto [message, context] = describe(sample_commands().parse(line, 2).error(), line);
  CHECK(in_english(message) == "Unknown block type 'minecraft:cheese'");
  CHECK(message.color == "red");
  CHECK(in_english(context) == "...ock 1 2 3 cheese keep<--[HERE]");
  CHECK(context.children.at(0) == text::literal("cheese keep").with_color("red").with_underline());
  CHECK(context_of("tick") == "tick<--[HERE]");
  CHECK(context_of("op ééééééééééé x") == "...ééééééééé x<--[HERE]");
}

TEST_CASE("an overlong line is refused, and not echoed in full") {
  auto line = "help " + std::string(max_line_bytes - 5, 'a');
  CHECK(line_refusal(line) == "accepted");
  line += 'a';
  CHECK(line_refusal(line) == "command.exception@0");
  CHECK(context_of(line).size() < 300);
}

TEST_CASE("a damaged line parses, or gives a translatable error that points into it") {
  constexpr std::string_view noise = " \"'\\[]{}(),:;=!~^@.-_#0ex\xC3";
  std::minstd_rand random{1};
  for (
      const std::string intact :
      {R"(tp @e[type=!pig,name="a\"b",distance=1..2.5,limit=3,sort=random] ^1 ^ ^-2 ~ 10)",
       R"(summon pig ~ 1 2.5 {a:[I;1,0x2],b:[{},'\u00e9',1.5e3f],c:bool(1_0ub),d:uuid(a-b-c-d-e)})",
       "setblock 1 ~2 3 minecraft:oak_stairs[facing=east, half='top'] keep", "tick step 1.5s"}) {
    REQUIRE(line_refusal(intact) == "accepted");
    for (int round = 0; round < 2000; ++round) {
      auto line = intact;
      line[random() % line.size()] = noise[random() % noise.size()];
      if (round % 2 == 0)
        line.resize(random() % line.size());
      if (const auto command = sample_commands().parse(line, console_level); !command) {
        REQUIRE(command.error().cursor <= line.size());
        REQUIRE_FALSE(in_english(command.error().message).empty());
      }
    }
  }
}

} // namespace
} // namespace apiary::syntax::test
