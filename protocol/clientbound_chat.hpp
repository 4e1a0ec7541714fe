#pragma once

#include "protocol/bytes.hpp"
#include "protocol/text.hpp"
#include "protocol/writer.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace apiary::protocol::clientbound {

struct system_chat {
  text message;
  /// Shown above the hotbar instead of in the chat.
  bool overlay = false;
};

struct command_node {
  enum class kind : std::uint8_t { root, literal, argument };

  kind type = kind::root;
  std::string name;
  bool executable = false;
  /// Indexes into the list of nodes.
  std::vector<std::int32_t> children;
  std::optional<std::int32_t> redirect;
  /// An argument's type, such as "brigadier:integer" or "minecraft:vec3".
  std::string parser;
  /// What that type takes, already encoded: bounds, flags or a registry's name.
  bytes properties;
  /// Where the client gets completions, unless from the parser. With "minecraft:ask_server" it
  /// sends `command_suggestion`.
  std::string suggestions;
};

struct commands {
  std::vector<command_node> nodes;
  std::int32_t root = 0;
};

struct command_suggestions {
  std::int32_t request_id = 0;
  /// The part of the request that a match replaces, in UTF-16 units.
  std::int32_t start = 0;
  std::int32_t length = 0;
  std::vector<std::string> matches;
};

void encode(writer& out, const system_chat& packet);
void encode(writer& out, const commands& packet);
void encode(writer& out, const command_suggestions& packet);

} // namespace apiary::protocol::clientbound
