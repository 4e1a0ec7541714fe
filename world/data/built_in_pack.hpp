#pragma once

#include "world/data/tags.hpp"

#include <string_view>

namespace apiary {

/// The tags in pack/tags/REGISTRY.json, which is compiled in. `registry` has no namespace.
registry_tags built_in_tags(std::string_view registry);

} // namespace apiary
