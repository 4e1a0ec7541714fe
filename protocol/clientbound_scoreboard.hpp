#pragma once

#include "protocol/nbt.hpp"
#include "protocol/text.hpp"
#include "protocol/writer.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace apiary::protocol::clientbound {

struct blank_number {};

struct styled_number {
  /// The style members of a text component, such as `color`.
  nbt::compound style;
};

struct fixed_number {
  text shown;
};

/// How a score is drawn. Ordered as the registry `number_format_type`.
using number_format = std::variant<blank_number, styled_number, fixed_number>;

struct set_objective {
  /// A client disconnects if an objective is added twice. `remove` sends only the name.
  enum class kind : std::uint8_t { add, remove, change };

  std::string name;
  kind action = kind::add;
  text display_name;
  bool hearts = false;
  std::optional<number_format> format;
};

namespace display_slot {
inline constexpr std::int32_t list = 0;
inline constexpr std::int32_t sidebar = 1;
inline constexpr std::int32_t below_name = 2;
/// Plus a color from 0 to 15: the sidebar of the teams of that color.
inline constexpr std::int32_t team_sidebar = 3;
inline constexpr std::int32_t count = 19;
} // namespace display_slot

struct set_display_objective {
  std::int32_t slot = display_slot::sidebar;
  /// Empty clears the slot.
  std::string objective;
};

struct set_score {
  std::string holder;
  std::string objective;
  std::int32_t value = 0;
  std::optional<text> display_name;
  std::optional<number_format> format;
};

struct reset_score {
  std::string holder;
  /// Unset for all of the holder's scores.
  std::optional<std::string> objective;
};

enum class name_tag_visibility : std::uint8_t {
  always,
  never,
  hide_for_other_teams,
  hide_for_own_team,
};

enum class collision_rule : std::uint8_t { always, never, push_other_teams, push_own_team };

struct team_options {
  static constexpr std::int32_t no_color = 21;

  text display_name;
  bool friendly_fire = true;
  bool see_friendly_invisibles = true;
  name_tag_visibility name_tags = name_tag_visibility::always;
  collision_rule collisions = collision_rule::always;
  /// From 0 for black to 15 for white, or `no_color`.
  std::int32_t color = no_color;
  text prefix;
  text suffix;
};

struct set_player_team {
  /// A client disconnects if a member leaves a team that it is not in.
  enum class kind : std::uint8_t { add, remove, change, join, leave };

  std::string name;
  kind action = kind::add;
  /// Sent by `add` and `change`.
  team_options options;
  /// Player names and entity UUIDs. Sent by `add`, `join` and `leave`.
  std::vector<std::string> members;
};

void encode(writer& out, const set_objective& packet);
void encode(writer& out, const set_display_objective& packet);
void encode(writer& out, const set_score& packet);
void encode(writer& out, const reset_score& packet);
void encode(writer& out, const set_player_team& packet);

} // namespace apiary::protocol::clientbound
