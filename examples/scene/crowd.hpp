#pragma once

#include "world/command/command_set.hpp"

namespace apiary::scene {

/// Pigs, zombies and dropped items, strewn over a walled square around the origin.
struct crowd {
  int walkers = 50'000;
  int items = 50'000;
  /// In blocks.
  int side = 1024;
  /// In ticks, between two strolls of a walker. The default is that of any other mob.
  std::uint32_t mean_pause = 120;
};

/// The vanilla game with one more plugin, which sets up the crowd and keeps it ticking.
game_definition game_with(const crowd& wanted);

} // namespace apiary::scene
