#include "world/syntax/coordinates.hpp"

#include "world/base/trig.hpp"
#include "world/syntax/argument_kind.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace apiary::syntax {
namespace {

/// How an axis reads a number that has no `~`.
enum class absolute_form { exact, centred, whole };

/// Refuses what a float cannot hold, so that no sum or narrowing in `resolve` overflows.
parsed<double> read_magnitude(scanner& in) {
  const auto start = in.cursor();
  auto number = in.read_number<double>();
  if (number && std::abs(*number) > std::numeric_limits<float>::max())
    return error_at(start, "parsing.double.invalid", {in.since(start)});
  return number;
}

/// What follows a `~` or `^`.
parsed<coordinate> read_offset(scanner& in) {
  if (in.at_argument_end())
    return coordinate{.relative = true};
  return read_magnitude(in).map([](double offset) { return coordinate{offset, true}; });
}

parsed<coordinate> read_coordinate(scanner& in, absolute_form form) {
  const auto start = in.cursor();
  if (in.peek() == '^')
    return error_at(start, "argument.pos.mixed");
  if (in.at_argument_end())
    return error_at(start, form == absolute_form::whole ? "argument.pos.missing.int"
                                                        : "argument.pos.missing.double");
  if (in.accept('~'))
    return read_offset(in);
  if (form == absolute_form::whole)
    return in.read_number<std::int32_t>().map(
        [](std::int32_t block) { return coordinate{static_cast<double>(block)}; });
  return read_magnitude(in).map([&](double value) {
    const bool has_point = in.since(start).find('.') != std::string_view::npos;
    return coordinate{form == absolute_form::centred && !has_point ? value + 0.5 : value};
  });
}

/// Reads one coordinate for each of `forms`, with a space between them.
template <std::size_t Count>
parsed<std::array<coordinate, Count>> read_axes(scanner& in, const absolute_form (&forms)[Count],
                                                std::string_view incomplete_key) {
  const auto start = in.cursor();
  const bool local = Count == 3 && in.peek() == '^';
  std::array<coordinate, Count> values;
  for (std::size_t axis = 0; axis < Count; ++axis) {
    if (axis > 0 && !in.accept(' '))
      return error_at(start, incomplete_key);
    if (local && in.at_end())
      return error_at(in.cursor(), "argument.pos.missing.double");
    if (local && !in.accept('^'))
      return error_at(start, "argument.pos.mixed");
    auto read = local ? read_offset(in) : read_coordinate(in, forms[axis]);
    if (!read)
      return error_of(read);
    values[axis] = *read;
  }
  return values;
}

parsed<position> read_point(scanner& in, absolute_form horizontal, absolute_form vertical) {
  const bool local = in.peek() == '^';
  return read_axes(in, {horizontal, vertical, horizontal}, "argument.pos3d.incomplete")
      .map(
          [local](const auto& values) { return position{values[0], values[1], values[2], local}; });
}

/// Saturates, as Java's conversion does.
std::int32_t block_containing(double value) {
  using limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(
      std::clamp<double>(std::floor(value), limits::min(), limits::max()));
}

/// The unit vector along a view. The products are in single precision, as the game's are.
vec3 direction(float yaw, float elevation) {
  const float heading = (yaw + 90) * radians_per_degree;
  const float rise = elevation * radians_per_degree;
  return {table_cos(heading) * table_cos(rise), table_sin(rise),
          table_sin(heading) * table_cos(rise)};
}

vec3 cross(vec3 a, vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

} // namespace

parsed<position> read_position(scanner& in) {
  return read_point(in, absolute_form::centred, absolute_form::exact);
}

parsed<position> read_exact_position(scanner& in) {
  return read_point(in, absolute_form::exact, absolute_form::exact);
}

parsed<block_position> read_block_position(scanner& in) {
  return read_point(in, absolute_form::whole, absolute_form::whole).map([](const position& point) {
    return block_position{point};
  });
}

parsed<column_position> read_column_position(scanner& in) {
  return read_axes(in, {absolute_form::whole, absolute_form::whole}, "argument.pos2d.incomplete")
      .map([](const auto& values) { return column_position{values[0], values[1]}; });
}

parsed<rotation> read_rotation(scanner& in) {
  return read_axes(in, {absolute_form::exact, absolute_form::exact}, "argument.rotation.incomplete")
      .map([](const auto& values) { return rotation{values[0], values[1]}; });
}

parsed<horizontal_position> read_horizontal_position(scanner& in) {
  return read_axes(in, {absolute_form::centred, absolute_form::centred},
                   "argument.pos2d.incomplete")
      .map([](const auto& values) { return horizontal_position{values[0], values[1]}; });
}

parsed<coordinate> read_angle(scanner& in) {
  if (in.at_end())
    return error_at(in.cursor(), "argument.angle.incomplete");
  if (in.accept('~'))
    return read_offset(in);
  return in.read_number<float>().map([](float degrees) { return coordinate{degrees}; });
}

parsed<axes> read_swizzle(scanner& in) {
  axes chosen;
  do {
    const auto letter = in.take_character();
    bool* axis = letter == "x"   ? &chosen.x
                 : letter == "y" ? &chosen.y
                 : letter == "z" ? &chosen.z
                                 : nullptr;
    if (axis == nullptr || *axis)
      return error_at(in.cursor(), "arguments.swizzle.invalid");
    *axis = true;
  } while (!in.at_argument_end());
  return chosen;
}

double resolve(coordinate axis, double origin) {
  return axis.relative ? origin + axis.value : axis.value;
}

vec3 resolve(const position& value, vec3 origin, float yaw, float pitch) {
  if (!value.local)
    return {resolve(value.x, origin.x), resolve(value.y, origin.y), resolve(value.z, origin.z)};
  const vec3 forward = direction(yaw, -pitch);
  const vec3 up = direction(yaw, 90 - pitch);
  const vec3 left = cross(up, forward);
  return origin + (forward * value.z.value + up * value.y.value + left * value.x.value);
}

block_pos resolve(const block_position& value, vec3 origin, float yaw, float pitch) {
  const vec3 point = resolve(value.point, origin, yaw, pitch);
  return {block_containing(point.x), block_containing(point.y), block_containing(point.z)};
}

column_pos resolve(const column_position& value, vec3 origin, float /*yaw*/, float /*pitch*/) {
  return {block_containing(resolve(value.x, origin.x)) >> 4,
          block_containing(resolve(value.z, origin.z)) >> 4};
}

angles resolve(const rotation& value, vec3 /*origin*/, float yaw, float pitch) {
  return {static_cast<float>(resolve(value.yaw, yaw)),
          static_cast<float>(resolve(value.pitch, pitch))};
}

} // namespace apiary::syntax
