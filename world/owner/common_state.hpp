#pragma once

// The global state that running a command takes. Everything else is defined with the game's rules.

#include "protocol/nbt.hpp"
#include "world/data/game_rules.hpp"
#include "world/entity/player.hpp"

#include <algorithm>
#include <map>

namespace apiary {

struct game_rules {
  static constexpr std::string_view name = "apiary:game_rules";

  /// In the order of `game_rule_table`.
  std::array<std::int32_t, game_rule_table.size()> values = [] {
    std::array<std::int32_t, game_rule_table.size()> defaults{};
    std::ranges::transform(game_rule_table, defaults.begin(), &game_rule::default_value);
    return defaults;
  }();

  /// Made from a literal, so that a misspelt name does not compile.
  struct key {
    consteval key(const char* rule) : index{game_rule_index(rule)} {}
    std::size_t index;
  };

  std::int32_t number(key rule) const { return values[rule.index]; }
  bool enabled(key rule) const { return number(rule) != 0; }
};

struct world_spawn {
  static constexpr std::string_view name = "apiary:world_spawn";
  spawn_place place;
};

struct command_storage {
  static constexpr std::string_view name = "apiary:command_storage";
  /// Each is a compound that is not empty.
  std::map<std::string, nbt::value> entries;
};

struct function_schedule {
  static constexpr std::string_view name = "apiary:function_schedule";

  struct entry {
    game_tick due = 0;
    /// Of a function, or of a tag with its '#'.
    std::string id;
  };

  /// By tick, and then in the order scheduled.
  std::vector<entry> entries;
};

} // namespace apiary
