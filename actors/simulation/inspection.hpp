#pragma once

#include "world/command/game_definition.hpp"

namespace apiary::simulation {

struct inspected_entity {
  std::string dimension;
  ecs::bundle components;
  /// Of the hashed components, by name.
  std::map<std::string_view, digest> digests;

  vec3 feet() const { return components.find<position>()->value; }
};

/// The world between two ticks.
struct inspection {
  game_tick tick = 0;
  digest hash = 0;
  census counts;
  /// Those in loaded columns, if they were asked for.
  std::map<uuid, inspected_entity> entities;
  /// If it was asked for.
  block_state block = unloaded;
};

/// Adds the commands `inspect [all|ENTITIES]` and `inspect block POS`, which append to `results`.
void add_inspection(command_set& commands, std::vector<inspection>& results);

/// Names the first entity and component in which two worlds differ, if their hashes do.
std::optional<std::string> describe_difference(const inspection& one, const inspection& other);

} // namespace apiary::simulation
