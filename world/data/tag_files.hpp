#pragma once

#include "protocol/result.hpp"
#include "world/data/pack_source.hpp"
#include "world/data/tag_definition.hpp"

#include <string_view>

namespace apiary {

/// Lays a pack's tag files for one registry over `definitions`: each adds to the tag of its name,
/// unless it says `replace`. `registry` has no namespace.
result<> read_tag_files(const pack_source& pack, std::string_view registry,
                        tag_definitions& definitions);

} // namespace apiary
