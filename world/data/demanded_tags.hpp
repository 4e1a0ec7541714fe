#pragma once

#include <string_view>
#include <vector>

namespace apiary {

/// The tags of a registry without which a client disconnects at the end of configuration, because
/// its own code or the synchronised entries name them. No name here has a namespace.
std::vector<std::string_view> demanded_tags(std::string_view registry);

} // namespace apiary
