#pragma once

#include "protocol/clientbound_scoreboard.hpp"

#include <array>
#include <map>
#include <set>

namespace apiary {

/// Scores and teams. Their holders and members are players' names, other entities' UUIDs, or any
/// other word.
struct scoreboard {
  static constexpr std::string_view name = "apiary:scoreboard";
  using number_format = protocol::clientbound::number_format;

  struct score_looks {
    std::optional<text> display_name;
    std::optional<number_format> format;
  };

  struct objective {
    std::string criterion;
    text display_name;
    bool hearts = false;
    bool updates_names = false;
    std::optional<number_format> format;
    std::map<std::string, std::int32_t> scores;
    /// These two list only holders that have a score.
    std::map<std::string, score_looks> looks;
    std::set<std::string> may_trigger;
  };

  struct team {
    protocol::clientbound::team_options options;
    protocol::clientbound::name_tag_visibility death_messages{};
  };

  std::map<std::string, objective> objectives;
  /// The objective in each display slot that has one.
  std::map<std::int32_t, std::string> displayed;
  std::map<std::string, team> teams;
  std::map<std::string, std::string> team_of_member;

  std::optional<std::int32_t> score_of(const std::string& holder, const std::string& in) const;

  /// Empty if it is in none.
  std::string_view team_of(const std::string& member) const;

  /// A member's name with its team's colour, prefix and suffix.
  text decorate(const std::string& member, text shown) const;
};

/// Asks the scoreboard to add to a score. Nothing happens if there is no such objective.
struct add_to_score {
  static constexpr std::string_view name = "apiary:add_to_score";
  std::string holder;
  std::string objective;
  std::int32_t amount = 1;
};

/// Asks the scoreboard to add one to a holder's score in every objective with this criterion.
struct count_criterion {
  static constexpr std::string_view name = "apiary:count_criterion";
  std::string holder;
  std::string criterion;
};

/// In the order of their numbers.
inline constexpr std::array<std::string_view, 16> team_colors{
    "black", "dark_blue",    "dark_green", "dark_aqua", "dark_red", "dark_purple",
    "gold",  "gray",         "dark_gray",  "blue",      "green",    "aqua",
    "red",   "light_purple", "yellow",     "white"};

} // namespace apiary
