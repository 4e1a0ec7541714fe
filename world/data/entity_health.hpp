#pragma once

#include "world/data/entity_types.hpp"

namespace apiary {

/// The type's base value: 10 for a pig. Zero for a type that is not living.
float max_health(entity_type type);

} // namespace apiary
