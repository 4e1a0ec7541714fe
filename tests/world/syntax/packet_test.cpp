#include "protocol/reader.hpp"
#include "tests/support/test_data.hpp"
#include "tests/world/syntax/sample_commands.hpp"
#include "world/data/json.hpp"

#include <boost/json/serialize.hpp>
#include <schemas/packet_ids.hpp>

#include <fstream>
#include <sstream>

namespace apiary::syntax::test {
namespace {

namespace json = boost::json;
using protocol::clientbound::command_node;
using protocol::clientbound::commands;

/// Decodes a node's properties into the shape of vanilla's report.
json::object reported_properties(const command_node& node) {
  protocol::reader in{node.properties};
  json::object properties;
  if (node.parser == "brigadier:float") {
    const auto flags = in.u8();
    if ((flags & 1U) != 0)
      properties["min"] = in.f32();
    if ((flags & 2U) != 0)
      properties["max"] = in.f32();
  } else if (node.parser == "brigadier:string") {
    properties["type"] = std::array{"word", "phrase", "greedy"}.at(in.varint());
  } else if (node.parser == "minecraft:entity") {
    const auto flags = in.u8();
    properties["amount"] = (flags & 1U) != 0 ? "single" : "multiple";
    properties["type"] = (flags & 2U) != 0 ? "players" : "entities";
  } else if (node.parser == "minecraft:time") {
    properties["min"] = in.i32();
  } else if (node.parser == "minecraft:resource") {
    properties["registry"] = in.string();
  }
  CHECK(in.finish());
  return properties;
}

/// A node and all below it, in the shape of vanilla's report.
json::object as_report(const commands& packet, const command_node& node) {
  json::object report;
  report["type"] = std::array{"root", "literal", "argument"}.at(static_cast<int>(node.type));
  if (node.executable)
    report["executable"] = true;
  if (node.redirect)
    report["redirect"].emplace_array().emplace_back(packet.nodes.at(*node.redirect).name);
  if (!node.parser.empty())
    report["parser"] = node.parser;
  if (auto properties = reported_properties(node); !properties.empty())
    report["properties"] = std::move(properties);
  json::object children;
  for (const auto index : node.children)
    children[packet.nodes.at(index).name] = as_report(packet, packet.nodes.at(index));
  if (!children.empty())
    report["children"] = std::move(children);
  return report;
}

json::object commands_at(const tree& source, int permission_level) {
  const auto packet = source.to_packet(permission_level);
  return as_report(packet, packet.nodes.at(packet.root)).at("children").as_object();
}

bytes properties_of(std::string_view type) {
  return argument_type::named(type).value().encoded_properties();
}

TEST_CASE("the nodes made from patterns are those of vanilla's report") {
  const auto path = apiary::test::find_test_data("reports-26.1/commands.json");
  if (!path)
    return;
  std::ostringstream content;
  content << std::ifstream{*path}.rdbuf();
  const auto report = parse_json_object(content.str(), "commands.json").value();

  const auto ours = commands_at(sample_commands(), console_level);
  CHECK(ours.size() == 13);
  for (const auto& command : ours) {
    auto vanilla = report.at("children").at(command.key()).as_object();
    vanilla.erase("permissions");
    CHECK_MESSAGE((command.value() == vanilla), json::serialize(command.value()));
  }
}

TEST_CASE("a client is sent only the nodes that its level may use") {
  CHECK(sample_commands().to_packet(0).nodes.size() == 5);
  CHECK_FALSE(commands_at(sample_commands(), 1).contains("tp"));
  const auto at_two = commands_at(sample_commands(), 2);
  CHECK(at_two.at("tp").at("redirect").at(0).as_string() == "teleport");
  CHECK_FALSE(at_two.contains("tick"));

  auto home = tree_of("home set");
  REQUIRE(home.add({.pattern = "home", .permission = 3}));
  CHECK_FALSE(commands_at(home, 2).at("home").as_object().contains("executable"));
  CHECK(commands_at(home, 3).at("home").as_object().contains("executable"));
}

TEST_CASE("a number's properties are flags and then the bounds that it has") {
  CHECK(properties_of("integer") == bytes{0});
  CHECK(properties_of("integer(-1,2)") == bytes{3, 255, 255, 255, 255, 0, 0, 0, 2});
  CHECK(properties_of("double(2)") == bytes{1, 0x40, 0, 0, 0, 0, 0, 0, 0});
  CHECK(properties_of("time") == bytes{0, 0, 0, 0});
}

TEST_CASE("the packet of a whole tree can be encoded") {
  auto all = sample_commands();
  REQUIRE(all.add({.pattern = "x <a:bool> <b:integer> <c:double> <d:word> <e:string> <f:player>"}));
  const auto packet = all.to_packet(console_level);
  bytes encoded;
  protocol::writer out{encoded};
  encode(out, packet);
  protocol::reader in{encoded};
  CHECK(in.varint() == packet_id::play::clientbound::commands);
  CHECK(in.varint() == std::ssize(packet.nodes));
}

} // namespace
} // namespace apiary::syntax::test
