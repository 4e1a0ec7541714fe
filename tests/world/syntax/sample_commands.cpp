#include "tests/world/syntax/sample_commands.hpp"

#include "world/data/language.hpp"

#include <algorithm>
#include <array>

namespace apiary::syntax::test {
namespace {

constexpr auto forms = std::to_array<command_form>({
    {"teleport <location:vec3>", 2},
    {"teleport <destination:entity>", 2},
    {"teleport <targets:entities> <location:vec3> [<rotation:rotation>]", 2},
    {"teleport <targets:entities> <location:vec3> facing entity <facingEntity:entity> "
     "[<facingAnchor:entity_anchor>]",
     2},
    {"teleport <targets:entities> <location:vec3> facing <facingLocation:vec3>", 2},
    {"teleport <targets:entities> <destination:entity>", 2},
    {"tick query|freeze|unfreeze", 3},
    {"tick rate <rate:float(1,10000)>", 3},
    {"tick step|sprint stop", 3},
    {"tick step [<time:time(1)>]", 3},
    {"tick sprint <time:time(1)>", 3},
    {"forceload add|remove <from:column_pos> [<to:column_pos>]", 2},
    {"forceload remove all", 2},
    {"forceload query [<pos:column_pos>]", 2},
    {"setblock <pos:block_pos> <block:block_state> [destroy|keep|replace|strict]", 2},
    {"summon <entity:entity_type> [<pos:vec3>] [<nbt:nbt_compound>]", 2},
    {"gamemode <gamemode:gamemode> [<target:players>]", 2},
    {"kill [<targets:entities>]", 2},
    {"say <message:message>", 2},
    {"op <targets:game_profile>", 3},
    {"help [<command:greedy_string>]", 0},
    {"list [uuids]", 0},
    {"stop", 4},
});

std::string summarise(const parsed<parsed_command>& command) {
  if (command)
    return "accepted";
  const auto& [message, cursor] = command.error();
  const auto pattern = english(message.content);
  REQUIRE_MESSAGE(pattern, "the game has no key ", message.content);
  CHECK(std::ranges::count(*pattern, '%') == std::ssize(message.arguments));
  return fmt::format("{}@{}", message.content, cursor);
}

} // namespace

const tree& sample_commands() {
  static const tree commands = [] {
    tree built;
    for (std::size_t id = 0; id < forms.size(); ++id)
      REQUIRE(built.add({forms[id].pattern, forms[id].permission, id}));
    REQUIRE(built.alias("tp", "teleport"));
    return built;
  }();
  return commands;
}

std::string matched_pattern(std::string_view line, int permission_level) {
  const auto command = sample_commands().parse(line, permission_level);
  return command ? std::string{forms.at(command->id).pattern} : summarise(command);
}

tree tree_of(std::string_view pattern) {
  tree commands;
  const auto added = commands.add({.pattern = pattern});
  REQUIRE_MESSAGE(added, added.error().message);
  return commands;
}

std::string in_english(const text& message) {
  return to_plain(message, [](std::string_view key) {
    const auto pattern = english(key);
    REQUIRE_MESSAGE(pattern, "the game has no key ", key);
    return *pattern;
  });
}

std::string refusal(const tree& commands, std::string_view line, int permission_level) {
  return summarise(commands.parse(line, permission_level));
}

parsed<parsed_command> parse_as(std::string_view type, std::string_view written) {
  return tree_of(fmt::format("x <value:{}>", type))
      .parse(fmt::format("x {}", written), console_level);
}

std::string refusal_as(std::string_view type, std::string_view written) {
  return summarise(parse_as(type, written));
}

std::string message_as(std::string_view type, std::string_view written) {
  const auto command = parse_as(type, written);
  return command ? "accepted" : in_english(command.error().message);
}

} // namespace apiary::syntax::test
