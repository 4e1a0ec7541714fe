#pragma once

#include "world/syntax/scanner.hpp"

#include <optional>

namespace apiary::syntax {

/// Both ends are included, and a missing end is open.
struct number_range {
  std::optional<double> min;
  std::optional<double> max;

  bool contains(double value) const { return (!min || value >= *min) && (!max || value <= *max); }

  friend bool operator==(const number_range&, const number_range&) = default;
};

// A range is written `3`, `3..`, `..5` or `3..5`.

parsed<number_range> read_int_range(scanner& in);
parsed<number_range> read_float_range(scanner& in);

/// The minimum may exceed the maximum, for a range that wraps around.
parsed<number_range> read_angle_range(scanner& in);

} // namespace apiary::syntax
