// Whether a neighbour overlaps is a coin toss, so several are worked out at once, without branches.
// Highway compiles this file once for each instruction set. Every operation here is exact to the
// bit, and sums are of integers, so the width of the vectors does not matter.

#include "world/game/rules/pushing.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/game/rules/pushing.cpp"
#define HWY_DISABLED_TARGETS HWY_SSSE3
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace apiary::game::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, body_grid::outlines::overrun> of_floats;
constexpr hn::CappedTag<std::int32_t, body_grid::outlines::overrun> of_integers;

/// In vanilla, each of a pair pushes both by half of this.
constexpr double push_strength = 0.1;
/// Bodies whose middles are closer than this have no direction to push in: a mob's own, for one.
constexpr float least_push_distance = 0.01F;
constexpr float push_units = 0x1p20;
constexpr std::size_t most_overlaps = 64;

[[gnu::flatten]] push sum_pushes(const surroundings& around, const vec3& feet, hitbox size) {
  auto sum_x = hn::Zero(of_integers);
  auto sum_z = hn::Zero(of_integers);
  std::size_t overlaps = 0;
  auto touched = hn::FirstN(of_floats, 0);

  const auto add_pushes = [&](const body_grid& grid, body_grid::run found) HWY_ATTR {
    const auto others = grid.shapes();
    std::size_t place = found.begin;
    do {
      const auto away_x =
          hn::Sub(hn::Set(of_floats, grid.x_of(feet)), hn::LoadU(of_floats, others.x + place));
      const auto away_z =
          hn::Sub(hn::Set(of_floats, grid.z_of(feet)), hn::LoadU(of_floats, others.z + place));
      const auto below = hn::Sub(hn::Set(of_floats, static_cast<float>(feet.y)),
                                 hn::LoadU(of_floats, others.y + place));
      const auto reach = hn::Add(hn::Set(of_floats, size.width / 2),
                                 hn::LoadU(of_floats, others.half_width + place));
      const auto distance = hn::Max(hn::Abs(away_x), hn::Abs(away_z));
      const auto is_level = hn::And(hn::Lt(below, hn::LoadU(of_floats, others.height + place)),
                                    hn::Gt(below, hn::Set(of_floats, -size.height)));
      const auto is_in_run =
          hn::FirstN(of_floats, std::min<std::size_t>(found.end - place, hn::Lanes(of_floats)));
      const auto overlap = hn::And(hn::And(is_in_run, is_level), hn::Lt(distance, reach));
      const auto pushes =
          hn::And(overlap, hn::Ge(distance, hn::Set(of_floats, least_push_distance)));
      const auto scale =
          hn::IfThenElseZero(pushes, hn::Mul(hn::Div(hn::Set(of_floats, push_units), distance),
                                             hn::Min(hn::Sqrt(distance), hn::Set(of_floats, 1))));
      sum_x = hn::Add(sum_x, hn::ConvertTo(of_integers, hn::Mul(away_x, scale)));
      sum_z = hn::Add(sum_z, hn::ConvertTo(of_integers, hn::Mul(away_z, scale)));
      overlaps += hn::CountTrue(of_floats, overlap);
      touched = hn::Or(touched, pushes);
    } while ((place += hn::Lanes(of_floats)) < found.end && overlaps <= most_overlaps);
  };
  const auto bounds = size.at(feet);
  around.for_each_run(layer::mobs, bounds, add_pushes);
  around.for_each_run(layer::players, bounds, add_pushes);

  if (overlaps > most_overlaps)
    return {.touched = true, .jammed = true, .overlaps = most_overlaps + 1};
  constexpr double per_unit = push_strength / push_units;
  return {{hn::GetLane(hn::SumOfLanes(of_integers, sum_x)) * per_unit, 0,
           hn::GetLane(hn::SumOfLanes(of_integers, sum_z)) * per_unit},
          !hn::AllFalse(of_floats, touched),
          false,
          static_cast<int>(overlaps)};
}

} // namespace
} // namespace apiary::game::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apiary::game {

HWY_EXPORT(sum_pushes);

push push_on(const surroundings& around, const vec3& feet, hitbox size) {
  return HWY_DYNAMIC_DISPATCH(sum_pushes)(around, feet, size);
}

} // namespace apiary::game
#endif
