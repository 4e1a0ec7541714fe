#pragma once

#include "protocol/result.hpp"

#include <string_view>

namespace apiary {

/// The major version of the game's data pack format. Minor versions only add to it.
inline constexpr int pack_format = 101;

/// Checks that the text of a pack.mcmeta admits `pack_format`. Errors start with `file`.
result<> check_pack_metadata(std::string_view text, std::string_view file);

} // namespace apiary
