#pragma once

#include "world/data/names.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace apiary {

/// What a rule is, not what it is set to. A boolean's values are 0 and 1.
struct game_rule {
  /// Without namespace.
  std::string_view name;
  bool is_boolean = false;
  std::int32_t default_value = 0;
  std::int32_t min = 0;
  std::int32_t max = 0;

  static constexpr game_rule boolean(std::string_view name, bool initial) {
    return {name, true, initial ? 1 : 0, 0, 1};
  }

  static constexpr game_rule integer(std::string_view name, std::int32_t initial,
                                     std::int32_t min = 0,
                                     std::int32_t max = std::numeric_limits<std::int32_t>::max()) {
    return {name, false, initial, min, max};
  }
};

/// Sorted by name. Vanilla offers `max_minecart_speed` only with its minecart experiment.
inline constexpr std::array game_rule_table{
    game_rule::boolean("advance_time", true),
    game_rule::boolean("advance_weather", true),
    game_rule::boolean("allow_entering_nether_using_portals", true),
    game_rule::boolean("block_drops", true),
    game_rule::boolean("block_explosion_drop_decay", true),
    game_rule::boolean("command_block_output", true),
    game_rule::boolean("command_blocks_work", true),
    game_rule::boolean("drowning_damage", true),
    game_rule::boolean("elytra_movement_check", true),
    game_rule::boolean("ender_pearls_vanish_on_death", true),
    game_rule::boolean("entity_drops", true),
    game_rule::boolean("fall_damage", true),
    game_rule::boolean("fire_damage", true),
    game_rule::integer("fire_spread_radius_around_player", 128, -1),
    game_rule::boolean("forgive_dead_players", true),
    game_rule::boolean("freeze_damage", true),
    game_rule::boolean("global_sound_events", true),
    game_rule::boolean("immediate_respawn", false),
    game_rule::boolean("keep_inventory", false),
    game_rule::boolean("lava_source_conversion", false),
    game_rule::boolean("limited_crafting", false),
    game_rule::boolean("locator_bar", true),
    game_rule::boolean("log_admin_commands", true),
    game_rule::integer("max_block_modifications", 32'768, 1),
    game_rule::integer("max_command_forks", 65'536),
    game_rule::integer("max_command_sequence_length", 65'536),
    game_rule::integer("max_entity_cramming", 24),
    game_rule::integer("max_minecart_speed", 8, 1, 1000),
    game_rule::integer("max_snow_accumulation_height", 1, 0, 8),
    game_rule::boolean("mob_drops", true),
    game_rule::boolean("mob_explosion_drop_decay", true),
    game_rule::boolean("mob_griefing", true),
    game_rule::boolean("natural_health_regeneration", true),
    game_rule::boolean("player_movement_check", true),
    game_rule::integer("players_nether_portal_creative_delay", 0),
    game_rule::integer("players_nether_portal_default_delay", 80),
    game_rule::integer("players_sleeping_percentage", 100),
    game_rule::boolean("projectiles_can_break_blocks", true),
    game_rule::boolean("pvp", true),
    game_rule::boolean("raids", true),
    game_rule::integer("random_tick_speed", 3),
    game_rule::boolean("reduced_debug_info", false),
    game_rule::integer("respawn_radius", 10),
    game_rule::boolean("send_command_feedback", true),
    game_rule::boolean("show_advancement_messages", true),
    game_rule::boolean("show_death_messages", true),
    game_rule::boolean("spawn_mobs", true),
    game_rule::boolean("spawn_monsters", true),
    game_rule::boolean("spawn_patrols", true),
    game_rule::boolean("spawn_phantoms", true),
    game_rule::boolean("spawn_wandering_traders", true),
    game_rule::boolean("spawn_wardens", true),
    game_rule::boolean("spawner_blocks_work", true),
    game_rule::boolean("spectators_generate_chunks", true),
    game_rule::boolean("spread_vines", true),
    game_rule::boolean("tnt_explodes", true),
    game_rule::boolean("tnt_explosion_drop_decay", false),
    game_rule::boolean("universal_anger", false),
    game_rule::boolean("water_source_conversion", true),
};

/// The rule's index in `game_rule_table`. "minecraft:" is optional.
constexpr std::optional<std::size_t> find_game_rule(std::string_view name) {
  for (std::size_t index = 0; index < game_rule_table.size(); ++index)
    if (game_rule_table[index].name == short_name(name))
      return index;
  return std::nullopt;
}

/// The same for a name in the source code, where a misspelt one does not compile.
consteval std::size_t game_rule_index(std::string_view name) {
  return find_game_rule(name).value();
}

} // namespace apiary
