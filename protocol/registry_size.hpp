#pragma once

#include <cstddef>
#include <string_view>

namespace apiary::protocol {

/// How many entries a client has in a registry, named without its namespace. A client disconnects
/// on an id that is not below this.
std::size_t registry_size(std::string_view name);

} // namespace apiary::protocol
