#pragma once

// Clocks, their timelines and their markers. Names have their namespace. The `find` functions take
// a name with or without "minecraft:", and give null for an unknown one.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace apiary {

/// A named time of a clock, such as noon.
struct time_marker {
  std::string name;
  std::int64_t ticks = 0;
  /// Unset if it comes only once.
  std::optional<std::int64_t> period;
  /// Whether `time set` suggests it.
  bool show_in_commands = false;

  /// The first time after `now` at which a clock shows it, or its only time.
  std::int64_t next_after(std::int64_t now) const;
};

struct world_clock {
  int id = 0;
  std::string_view name;
  /// Those of all its timelines.
  std::vector<time_marker> markers;

  const time_marker* find_marker(std::string_view marker) const;
};

/// A cycle that a clock drives, such as the day or the moon's phases.
struct timeline {
  int id = 0;
  std::string_view name;
  int clock = 0;
  /// Unset if it does not repeat.
  std::optional<std::int64_t> period;

  /// Where in the cycle a clock at `now` stands, and how many cycles it has completed.
  std::int64_t ticks_at(std::int64_t now) const { return period ? now % *period : now; }
  std::int64_t repetitions_at(std::int64_t now) const { return period ? now / *period : 0; }
};

/// Both are by network id.
std::span<const world_clock> world_clocks();
std::span<const timeline> timelines();

const world_clock* find_world_clock(std::string_view name);
const timeline* find_timeline(std::string_view name);

} // namespace apiary
