#pragma once

#include "world/cell/rules.hpp"
#include "world/data/damage_types.hpp"

namespace apiary::game {

struct hit {
  const damage_type& type;
  float amount = 0;
  /// Where it comes from, which tells the way that the victim is knocked.
  std::optional<vec3> origin;
  /// For the death message.
  std::optional<text> attacker;
};

/// The event of an entity having been hurt, for `rules::block_events`. It is the site's source.
struct was_hurt {
  static constexpr std::string_view name = "apiary:was_hurt";
  bool fatally = false;
};

/// For so many ticks after a hit, only a harder one counts.
inline constexpr game_tick hurt_cooldown = 10;

/// Hurts the site's source, which may die of it or be removed. Returns false if that does nothing.
bool hurt(work_site& victim, const rules& laws, const hit& blow);

} // namespace apiary::game
