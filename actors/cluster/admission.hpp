#pragma once

// The rules by which the host admits and names nodes.

#include "actors/cluster/control.hpp"

#include <set>

namespace apiary::cluster {

/// The name under which a newcomer joins, or why it may not, in words that suit both sides' logs.
/// `names_in_use` are those of the connected nodes.
result<std::string> admit(const control::hello& newcomer, const identity& host,
                          const std::set<std::string>& names_in_use);

inline constexpr char host_name[] = "host";

} // namespace apiary::cluster
