#pragma once

#include "world/cell/rules.hpp"
#include "world/command/roster.hpp"

namespace apiary {

/// Who runs a line, and from where.
struct command_source {
  /// Empty for the console.
  std::optional<uuid> player;
  std::string name;
  int permission = 0;
  vec3 position;
  float yaw = 0;
  float pitch = 0;
};

/// A value, or the message with which a command fails. A command that fails changes nothing.
template <class T = void>
using outcome = tl::expected<T, text>;

/// A translated text. Arguments that are not texts already are formatted, and stay literal.
template <class... Arguments>
text tr(std::string_view key, const Arguments&... arguments) {
  [[maybe_unused]] const auto as_text = []<class T>(const T& value) {
    if constexpr (std::is_same_v<T, text>)
      return value;
    else
      return text::literal(fmt::to_string(value));
  };
  return text::translate(key, {as_text(arguments)...});
}

inline tl::unexpected<text> refuse(text message) {
  return tl::unexpected{std::move(message)};
}

/// What a command's handler works with. The columns and entities that the line's arguments name
/// are in `world` already.
struct command_context {
  const syntax::parsed_command& line;
  const command_source& source;
  const rules& laws;
  const syntax::tree& grammar;
  workspace& world;
  roster& players;
  /// What the clock said at the start of the frame, and what it will be told.
  const run_lines& frame;
  lines_done& orders;
  /// Filled in as far as the command's `needs` ask.
  const loan& survey;

  /// What a position or rotation argument means to the source.
  template <class T>
  auto resolve(std::string_view argument) const {
    return syntax::resolve(line.get<T>(argument), source.position, source.yaw, source.pitch);
  }

  /// The entities of a selector argument, or the source's own if the line leaves it out. Fails if
  /// there are none.
  outcome<std::vector<ecs::row_ref>> entities(std::string_view argument) const;
  outcome<std::vector<ecs::row_ref>> players_only(std::string_view argument) const;

  void reply(const text& message) const;
  /// For a change: the console and the other operators hear of it too.
  void announce(const text& message) const;
};

/// A player's name, or else that of the entity's type.
text display_name(ecs::row_ref entity);

} // namespace apiary
