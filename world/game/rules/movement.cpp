#include "world/game/rules/movement.hpp"

#include "world/entity/collision.hpp"

namespace apiary::game {

block_state block_underfoot(const block_window& blocks, vec3 feet) {
  const auto state = blocks.block_at(block_of(feet - vec3{0, 0.500001, 0}));
  return state != unloaded ? state : air;
}

void move_with_collisions(const block_window& blocks, vec3& feet, motion& moving, hitbox size,
                          float step_height) {
  const auto& wanted = moving.velocity;
  const auto moved = allowed_move(blocks, size.at(feet), wanted, step_height, moving.on_ground);
  feet = feet + moved;

  constexpr double noticeable = 1e-5;
  const bool stopped_x = std::abs(moved.x - wanted.x) >= noticeable;
  const bool stopped_z = std::abs(moved.z - wanted.z) >= noticeable;
  const bool stopped_y = std::abs(moved.y - wanted.y) >= noticeable;
  moving.against_wall = stopped_x || stopped_z;
  moving.on_ground = stopped_y && wanted.y < 0;
  moving.velocity = {stopped_x ? 0 : wanted.x, stopped_y ? 0 : wanted.y, stopped_z ? 0 : wanted.z};
}

} // namespace apiary::game
