#pragma once

// What an entity asks of the rest of the world. One entity's requests stay in the order made, so a
// stable sort by the keys named here is a total order, whichever jobs and cells they came through.

#include "world/ecs/command_buffer.hpp"
#include "world/entity/components.hpp"

#include <string>
#include <vector>

namespace apiary {

/// An event for another entity. Applied by (target, source).
struct effect {
  uuid target;
  uuid source;
  /// Where the snapshot has the target, which tells the cell that owns it.
  column_pos where;
  bytes event;
};

/// An event for the block phase. Run by (rank, source).
struct block_work {
  /// Players' actions rank by their place among the frame's inputs, and come before proposals.
  static constexpr std::uint32_t proposal = 0xffffffff;

  std::uint32_t rank = proposal;
  uuid source;
  block_pos where;
  bytes event;
};

/// Chat or a command from a player, with the pose in which it was sent. Run by rank.
struct spoken_line {
  std::uint32_t rank = 0;
  uuid speaker;
  bool is_command = false;
  std::string words;
  vec3 position;
  float yaw = 0;
  float pitch = 0;
};

/// The output of one job.
struct requests {
  ecs::command_buffer commands;
  std::vector<effect> effects;
  std::vector<block_work> work;
  std::vector<spoken_line> lines;

  /// Takes over the requests of `other`, after its own.
  void append(requests& other);
};

/// Moves the elements of `from` to the end of `to`.
template <class T>
void move_append(std::vector<T>& to, std::vector<T>& from) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
  from.clear();
}

inline void requests::append(requests& other) {
  commands.append(other.commands);
  move_append(effects, other.effects);
  move_append(work, other.work);
  move_append(lines, other.lines);
}

} // namespace apiary
