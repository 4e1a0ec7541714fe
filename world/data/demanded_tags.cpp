#include "world/data/demanded_tags.hpp"

namespace apiary {

std::vector<std::string_view> demanded_tags(std::string_view registry) {
  if (registry == "banner_pattern")
    return {"pattern_item/bordure_indented", "pattern_item/creeper",
            "pattern_item/field_masoned",    "pattern_item/flow",
            "pattern_item/flower",           "pattern_item/globe",
            "pattern_item/guster",           "pattern_item/mojang",
            "pattern_item/piglin",           "pattern_item/skull"};
  if (registry == "block")
    return {"blocks_wind_charge_explosions", "infiniburn_end", "infiniburn_nether",
            "infiniburn_overworld",          "lightning_rods", "soul_speed_blocks"};
  if (registry == "damage_type")
    return {"bypasses_shield", "is_explosion", "is_fire"};
  if (registry == "dialog")
    return {"pause_screen_additions", "quick_actions"};
  if (registry == "enchantment")
    return {"exclusive_set/armor",    "exclusive_set/boots",  "exclusive_set/bow",
            "exclusive_set/crossbow", "exclusive_set/damage", "exclusive_set/mining",
            "exclusive_set/riptide"};
  if (registry == "entity_type")
    return {"arrows", "sensitive_to_bane_of_arthropods", "sensitive_to_impaling",
            "sensitive_to_smite"};
  if (registry == "item")
    return {"enchantable/armor",       "enchantable/bow",          "enchantable/chest_armor",
            "enchantable/crossbow",    "enchantable/durability",   "enchantable/equippable",
            "enchantable/fire_aspect", "enchantable/fishing",      "enchantable/foot_armor",
            "enchantable/head_armor",  "enchantable/leg_armor",    "enchantable/lunge",
            "enchantable/mace",        "enchantable/melee_weapon", "enchantable/mining",
            "enchantable/mining_loot", "enchantable/sharp_weapon", "enchantable/sweeping",
            "enchantable/trident",     "enchantable/vanishing",    "enchantable/weapon"};
  if (registry == "timeline")
    return {"in_end", "in_nether", "in_overworld"};
  return {};
}

} // namespace apiary
