#include "world/data/entity_health.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace apiary {
namespace {

struct health_group {
  float health = 0;
  /// Separated by spaces.
  std::string_view types;
};

constexpr auto health_groups = std::to_array<health_group>({
    {1, "creaking"},
    {3, "cod pufferfish rabbit salmon tropical_fish"},
    {4, "chicken snow_golem"},
    {6, "bat parrot tadpole"},
    {8, "endermite sheep silverfish wolf"},
    {10, "bee cat cow dolphin fox frog ghast glow_squid goat mooshroom ocelot pig squid"},
    {12, "armadillo cave_spider copper_golem"},
    {14, "axolotl sniffer vex"},
    {15, "nautilus skeleton_horse zombie_nautilus"},
    {16, "bogged parched piglin spider"},
    {20, "allay armor_stand blaze creeper drowned happy_ghast husk magma_cube mannequin panda "
         "phantom player skeleton slime stray strider villager wandering_trader "
         "wither_skeleton zombie zombie_villager zombified_piglin"},
    {24, "evoker pillager vindicator"},
    {25, "zombie_horse"},
    {26, "witch"},
    {30, "breeze guardian polar_bear shulker turtle"},
    {32, "camel camel_husk illusioner"},
    {40, "enderman hoglin zoglin"},
    {50, "piglin_brute"},
    {53, "donkey horse llama mule trader_llama"},
    {80, "elder_guardian"},
    {100, "giant iron_golem ravager"},
    {200, "ender_dragon"},
    {300, "wither"},
    {500, "warden"},
});

std::array<float, entity_type_count> health_by_type() {
  std::array<float, entity_type_count> table{};
  for (auto [health, names] : health_groups) {
    while (!names.empty()) {
      const auto name = names.substr(0, names.find(' '));
      table[find_entity_type(name).value()] = health;
      names.remove_prefix(std::min(name.size() + 1, names.size()));
    }
  }
  return table;
}

} // namespace

float max_health(entity_type type) {
  static const auto table = health_by_type();
  return table[type];
}

} // namespace apiary
