#pragma once

// The components that the engine itself reads. Game rules add their own.

#include "protocol/item_stack.hpp"
#include "world/base/box.hpp"
#include "world/base/random.hpp"
#include "world/data/entity_types.hpp"

#include <string_view>

namespace apiary {

struct identity {
  static constexpr std::string_view name = "apiary:identity";
  entity_type type = 0;
  /// How many entities this one has spawned. Their UUIDs derive from the count.
  std::uint32_t children = 0;
};

/// Of the middle of the feet.
struct position {
  static constexpr std::string_view name = "apiary:position";
  vec3 value;
};

struct motion {
  static constexpr std::string_view name = "apiary:motion";
  /// In blocks a tick.
  vec3 velocity;
  bool on_ground = false;
  bool against_wall = false;

  friend bool operator==(const motion&, const motion&) = default;
};

/// In degrees.
struct facing {
  static constexpr std::string_view name = "apiary:facing";
  float yaw = 0;
  float pitch = 0;
  float head_yaw = 0;
};

struct hitbox {
  static constexpr std::string_view name = "apiary:hitbox";
  float width = 0;
  float height = 0;

  box at(vec3 feet) const { return box::standing_at(feet, width, height); }
};

/// An entity's own clock, which stands still while its column does not tick. Deadlines are ages,
/// so they need no counting down, and no item expires while nobody is near.
struct lifetime {
  static constexpr std::string_view name = "apiary:lifetime";
  /// While running, the tick at which the age was zero. Otherwise the age itself.
  game_tick mark = 0;
  bool running = false;

  game_tick age(game_tick now) const { return running ? now - mark : mark; }

  void set_running(bool run, game_tick now) {
    if (run != running)
      *this = {now - mark, run};
  }
};

/// What the engine knows of when an entity next has something to do.
struct alarm {
  static constexpr std::string_view name = "apiary:alarm";
  static constexpr bool hashed = false;
  /// The age until which its systems let it sleep. Zero but between the pass and the tick's end.
  game_tick rest_until = 0;
  /// The tick for which its tile holds a timer.
  game_tick timer = 0;
};

/// Names the entity to clients, wherever it goes. Zero until its dimension has given it one.
struct network_id {
  static constexpr std::string_view name = "apiary:network_id";
  static constexpr bool hashed = false;
  std::int32_t value = 0;
};

/// What clients were last told, which the next update is relative to.
struct shown {
  static constexpr std::string_view name = "apiary:shown";
  static constexpr bool hashed = false;
  vec3 position;
  std::uint64_t looks = 0;
  std::uint8_t yaw = 0;
  std::uint8_t pitch = 0;
  std::uint8_t head_yaw = 0;
  bool on_ground = false;
};

/// Marks a living entity other than a player. Mobs push one another.
struct mob {
  static constexpr std::string_view name = "apiary:mob";
};

/// The stack that an item entity is.
struct dropped_item {
  static constexpr std::string_view name = "apiary:dropped_item";
  item_stack stack;
  /// The age from which it can be picked up.
  game_tick pickup_age = 0;
};

} // namespace apiary
