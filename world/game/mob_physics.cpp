#include "world/base/trig.hpp"
#include "world/game/mobs.hpp"
#include "world/game/movement.hpp"
#include "world/game/vanilla.hpp"

namespace apiary::game {
namespace {

constexpr double gravity = 0.08;
constexpr double vertical_drag = 0.98F;
constexpr float air_friction = 0.91F;
constexpr float air_acceleration = 0.02F;
constexpr double jump_speed = 0.42F;
constexpr float step_height = 0.6F;
/// Anything slower stops.
constexpr double least_speed = 0.003;

/// In vanilla, each of a pair pushes both by half of this.
constexpr double push_strength = 0.1;
/// Bodies whose middles are closer than this have no direction to push in.
constexpr double least_push_distance = 0.01;
/// Pushes are summed as integers, so that the order of the bodies cannot matter.
constexpr double push_units = 0x1p40;

rest get_pushed(const ticking_subject& self, const position& feet, const hitbox& size,
                motion& moving, const steering& /*only_with_legs*/) {
  std::int64_t sum_x = 0;
  std::int64_t sum_z = 0;
  bool touched = false;
  const auto add_pushes = [&](const body_grid& /*grid*/, std::span<const body_grid::entry> run) {
    for (const auto& other : run) {
      const double away_x = feet.value.x - other.position.x;
      const double away_z = feet.value.z - other.position.z;
      const double distance = std::max(std::abs(away_x), std::abs(away_z));
      if (distance >= (size.width + other.size.width) / 2 || distance < least_push_distance
          || other.position.y >= feet.value.y + size.height
          || feet.value.y >= other.position.y + other.size.height)
        continue;
      const double scale = push_units / (distance < 1 ? std::sqrt(distance) : distance);
      sum_x += static_cast<std::int64_t>(away_x * scale);
      sum_z += static_cast<std::int64_t>(away_z * scale);
      touched = true;
    }
  };
  const auto bounds = size.at(feet.value);
  self.touching().for_each_run(layer::mobs, bounds, add_pushes);
  self.touching().for_each_run(layer::players, bounds, add_pushes);
  if (!touched)
    return rest::indefinitely();
  moving.velocity.x += static_cast<double>(sum_x) * (push_strength / push_units);
  moving.velocity.z += static_cast<double>(sum_z) * (push_strength / push_units);
  return rest::none();
}

rest travel(const ticking_subject& self, position& feet, motion& moving, const hitbox& size,
            const facing& look, const steering& legs) {
  const auto& blocks = self.touching().blocks();
  const auto started_at = feet.value;
  const auto started_as = moving;
  auto& velocity = moving.velocity;
  for (auto* speed : {&velocity.x, &velocity.y, &velocity.z})
    *speed = std::abs(*speed) < least_speed ? 0 : *speed;
  if (legs.jumps && moving.on_ground && moving.against_wall)
    velocity.y = jump_speed;

  const auto ground = moving.on_ground ? block_underfoot(blocks, feet.value) : air;
  const float slip = moving.on_ground ? friction(ground) : 1;
  if (legs.speed != 0) {
    const float grip
        = moving.on_ground ? legs.speed * (0.21600002F / (slip * slip * slip)) : air_acceleration;
    const float yaw = look.yaw * radians_per_degree;
    velocity.x -= table_sin(yaw) * legs.speed * grip;
    velocity.z += table_cos(yaw) * legs.speed * grip;
  }

  move_with_collisions(blocks, feet.value, moving, size, step_height);
  const double drag = slip * air_friction * speed_factor(ground);
  velocity = {velocity.x * drag, (velocity.y - gravity) * vertical_drag, velocity.z * drag};
  return feet.value == started_at && moving == started_as ? rest::indefinitely() : rest::none();
}

void build_mob_physics(rules& laws) {
  order_entity_sets(laws);
  laws.fixed_update.add("push_mobs", get_pushed).in_set(sets::push);
  laws.fixed_update.add("travel", travel).in_set(sets::move_mobs);
}

} // namespace

dimension_plugin mob_physics() {
  return {"apiary:mob_physics", build_mob_physics};
}

} // namespace apiary::game
