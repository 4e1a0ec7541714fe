#pragma once

#include "protocol/bytes.hpp"
#include "world/syntax/scanner.hpp"

namespace apiary::syntax {

/// The value of a `particle` argument.
struct particle_input {
  /// With its namespace.
  std::string name;
  std::int32_t id = 0;
  /// What follows the id on the wire.
  bytes options;
};

/// Reads `flame` or `dust{color:[1,0,0],scale:2}`.
parsed<particle_input> read_particle(scanner& in);

} // namespace apiary::syntax
