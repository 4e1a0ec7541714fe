#pragma once

// Registries that only arguments need, and that the game tables lack.

#include <array>
#include <string_view>

namespace apiary::syntax {

// clang-format off
/// By network id.
inline constexpr auto particle_names = std::to_array<std::string_view>({
    "angry_villager", "block", "block_marker", "bubble", "cloud", "copper_fire_flame", "crit",
    "damage_indicator", "dragon_breath", "dripping_lava", "falling_lava", "landing_lava",
    "dripping_water", "falling_water", "dust", "dust_color_transition", "effect",
    "elder_guardian", "enchanted_hit", "enchant", "end_rod", "entity_effect",
    "explosion_emitter", "explosion", "gust", "small_gust", "gust_emitter_large",
    "gust_emitter_small", "sonic_boom", "falling_dust", "firework", "fishing", "flame",
    "infested", "cherry_leaves", "pale_oak_leaves", "tinted_leaves", "sculk_soul",
    "sculk_charge", "sculk_charge_pop", "soul_fire_flame", "soul", "flash", "happy_villager",
    "composter", "heart", "instant_effect", "item", "vibration", "trail", "pause_mob_growth",
    "reset_mob_growth", "item_slime", "item_cobweb", "item_snowball", "large_smoke", "lava",
    "mycelium", "note", "poof", "portal", "rain", "smoke", "white_smoke", "sneeze", "spit",
    "squid_ink", "sweep_attack", "totem_of_undying", "underwater", "splash", "witch",
    "bubble_pop", "current_down", "bubble_column_up", "nautilus", "dolphin",
    "campfire_cosy_smoke", "campfire_signal_smoke", "dripping_honey", "falling_honey",
    "landing_honey", "falling_nectar", "falling_spore_blossom", "ash", "crimson_spore",
    "warped_spore", "spore_blossom_air", "dripping_obsidian_tear", "falling_obsidian_tear",
    "landing_obsidian_tear", "reverse_portal", "white_ash", "small_flame", "snowflake",
    "dripping_dripstone_lava", "falling_dripstone_lava", "dripping_dripstone_water",
    "falling_dripstone_water", "glow_squid_ink", "glow", "wax_on", "wax_off", "electric_spark",
    "scrape", "shriek", "egg_crack", "dust_plume", "trial_spawner_detection",
    "trial_spawner_detection_ominous", "vault_connection", "dust_pillar", "ominous_spawning",
    "raid_omen", "trial_omen", "block_crumble", "firefly"});

/// What may follow `minecraft.custom:` in a criterion.
inline constexpr auto custom_statistic_names = std::to_array<std::string_view>({
    "leave_game", "play_time", "total_world_time", "time_since_death", "time_since_rest",
    "sneak_time", "walk_one_cm", "crouch_one_cm", "sprint_one_cm", "walk_on_water_one_cm",
    "fall_one_cm", "climb_one_cm", "fly_one_cm", "walk_under_water_one_cm", "minecart_one_cm",
    "boat_one_cm", "pig_one_cm", "happy_ghast_one_cm", "horse_one_cm", "aviate_one_cm",
    "swim_one_cm", "strider_one_cm", "nautilus_one_cm", "jump", "drop", "damage_dealt",
    "damage_dealt_absorbed", "damage_dealt_resisted", "damage_taken",
    "damage_blocked_by_shield", "damage_absorbed", "damage_resisted", "deaths", "mob_kills",
    "animals_bred", "player_kills", "fish_caught", "talked_to_villager", "traded_with_villager",
    "eat_cake_slice", "fill_cauldron", "use_cauldron", "clean_armor", "clean_banner",
    "clean_shulker_box", "interact_with_brewingstand", "interact_with_beacon",
    "inspect_dropper", "inspect_hopper", "inspect_dispenser", "play_noteblock",
    "tune_noteblock", "pot_flower", "trigger_trapped_chest", "open_enderchest", "enchant_item",
    "play_record", "interact_with_furnace", "interact_with_crafting_table", "open_chest",
    "sleep_in_bed", "open_shulker_box", "open_barrel", "interact_with_blast_furnace",
    "interact_with_smoker", "interact_with_lectern", "interact_with_campfire",
    "interact_with_cartography_table", "interact_with_loom", "interact_with_stonecutter",
    "bell_ring", "raid_trigger", "raid_win", "interact_with_anvil", "interact_with_grindstone",
    "target_hit", "interact_with_smithing_table"});
// clang-format on

} // namespace apiary::syntax
