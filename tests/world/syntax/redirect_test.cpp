#include "tests/world/syntax/sample_commands.hpp"
#include "world/syntax/function_file.hpp"

namespace apiary::syntax::test {
namespace {

tree chaining_commands() {
  tree commands;
  std::size_t id = 0;
  for (const auto* pattern : {"execute as <targets:entities> -> execute",
                              "execute if entity <targets:entities> [-> execute]", "execute run ->",
                              "say <message:message>", "function <name:function>",
                              "sound <name:resource_location(sound)>", "add <amount:integer>"})
    REQUIRE(commands.add({pattern, 2, id++}));
  return commands;
}

TEST_CASE("an arrow chains one form to the next") {
  const auto commands = chaining_commands();
  const auto line = commands.parse("execute as @a if entity @s run say hi", 2).value();
  std::vector<std::size_t> ids;
  for (const auto* link = &line; link != nullptr; link = link->next.get())
    ids.push_back(link->id);
  CHECK(ids == std::vector<std::size_t>{0, 1, 2, 3});
  CHECK(line.next->literals == std::vector<std::string>{"execute", "if", "entity"});
  CHECK(commands.parse("execute if entity @s", 2).value().next == nullptr);
  CHECK(refusal(commands, "execute as @a") == "command.unknown.command@13");
  CHECK(refusal(commands, "execute run nap") == "command.unknown.argument@12");
  std::string endless;
  for (int i = 0; i < 2000; ++i)
    endless += "execute run ";
  CHECK(refusal(commands, endless + "say hi") == "command.exception@6144");
}

TEST_CASE("an arrow that a client could not follow is refused") {
  auto commands = chaining_commands();
  for (const auto* pattern : {"a -> a", "a b -> nowhere", "execute run more",
                              "execute as -> execute", "a -> execute b", "a <m:message> ->"})
    CHECK_MESSAGE(!commands.add({pattern}), std::string{pattern});
}

TEST_CASE("the client is told of arrows and of where to get suggestions") {
  const auto nodes = chaining_commands().to_packet(2).nodes;
  const auto named = [&](std::string_view name) {
    return std::ranges::find(nodes, name, &protocol::clientbound::command_node::name);
  };
  CHECK(named("run")->redirect == 0);
  CHECK(named("targets")->redirect == named("execute") - nodes.begin());
  CHECK(named("name")->suggestions == "minecraft:ask_server");
  CHECK((named("sound") + 1)->suggestions == "minecraft:available_sounds");
}

TEST_CASE("the last word is completed, also beyond arrows") {
  const auto commands = chaining_commands();
  const auto provider = [](std::string_view kind) {
    return std::vector{"minecraft:" + std::string{kind}, std::string{"my:other"}};
  };
  const auto found = commands.suggest("/execute as @e[name='é'] run function fu", 2, provider);
  CHECK(found.start == 38);
  CHECK(found.length == 2);
  CHECK(found.matches == std::vector<std::string>{"minecraft:function"});
  CHECK(commands.suggest("s", 2, provider).matches == std::vector<std::string>{"say", "sound"});
  CHECK(commands.suggest("s", 0, provider).matches.empty());
}

TEST_CASE("a function file has comments and continued lines, and errors name the line") {
  const auto commands = chaining_commands();
  const auto function = parse_function("# note\r\n\n  say a \\\n  b\nadd 1", commands, 2).value();
  REQUIRE(function.lines.size() == 2);
  CHECK(function.lines[0].command->get<std::string>("message") == "a b");
  CHECK(function.lines[1].number == 5);
  for (const std::string bad : {"add x", "/say a", "say \\", "$say a", "$say $(a", "$say $(a-b)"})
    CHECK(parse_function("say a\n" + bad, commands, 2).error().message.starts_with("line 2: "));
}

TEST_CASE("a macro is filled in from a compound") {
  const auto commands = chaining_commands();
  const auto macro = parse_function("$say $(a) $(b) $(c)\n$add $(a)", commands, 2).value();
  const auto fill = [&](std::string_view written) {
    const auto arguments = value_as<nbt::compound>("nbt_compound", written);
    const auto lines = macro.instantiate(&arguments, commands, "f");
    return lines ? lines->front().command->get<std::string>("message") : in_english(lines.error());
  };
  CHECK(fill("{a:2.0,b:'x y',c:[1b]}") == "2 x y [1b]");
  CHECK(fill("{a:1}") == "Missing argument b to function f");
  CHECK(fill("{a:x,b:1,c:1}").starts_with("While instantiating macro f: Command 'add x'"));
  CHECK_FALSE(macro.instantiate(nullptr, commands, "f"));
}

} // namespace
} // namespace apiary::syntax::test
