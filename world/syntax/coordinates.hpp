#pragma once

#include "protocol/geometry.hpp"
#include "world/syntax/scanner.hpp"

namespace apiary::syntax {

/// One number of a position or rotation.
struct coordinate {
  double value = 0;
  /// Written with `~` or `^`: an offset from the command's source.
  bool relative = false;

  friend bool operator==(const coordinate&, const coordinate&) = default;
};

/// The value of a `vec3` argument.
struct position {
  coordinate x;
  coordinate y;
  coordinate z;
  /// Written with `^`: the axes are the source's left, up and forward.
  bool local = false;
};

/// The value of a `block_pos` argument.
struct block_position {
  position point;
};

/// The value of a `column_pos` argument. It is written in blocks, not in columns.
struct column_position {
  coordinate x;
  coordinate z;
};

/// The value of a `rotation` argument.
struct rotation {
  coordinate yaw;
  coordinate pitch;
};

/// The value of a `vec2` argument.
struct horizontal_position {
  coordinate x;
  coordinate z;
};

/// The value of a `swizzle` argument.
struct axes {
  bool x = false;
  bool y = false;
  bool z = false;
};

/// A resolved rotation, in degrees.
struct angles {
  float yaw = 0;
  float pitch = 0;

  friend bool operator==(const angles&, const angles&) = default;
};

/// An absolute x or z without a decimal point means the middle of that block.
parsed<position> read_position(scanner& in);
/// Here a whole number means just that.
parsed<position> read_exact_position(scanner& in);
parsed<block_position> read_block_position(scanner& in);
parsed<column_position> read_column_position(scanner& in);
parsed<rotation> read_rotation(scanner& in);
parsed<horizontal_position> read_horizontal_position(scanner& in);
parsed<coordinate> read_angle(scanner& in);
parsed<axes> read_swizzle(scanner& in);

// What a value means to a source that stands at `origin` and looks along `yaw` and `pitch`. Results
// are finite, but may lie far outside the world, and angles are neither wrapped nor clamped.

double resolve(coordinate axis, double origin);
vec3 resolve(const position& value, vec3 origin, float yaw, float pitch);
block_pos resolve(const block_position& value, vec3 origin, float yaw, float pitch);
/// The column that contains the named block.
column_pos resolve(const column_position& value, vec3 origin, float yaw, float pitch);
angles resolve(const rotation& value, vec3 origin, float yaw, float pitch);

} // namespace apiary::syntax
