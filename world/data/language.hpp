#pragma once

#include <optional>
#include <string_view>

namespace apiary {

/// The English text of a translation key, with its placeholders ("%s", "%1$s") still in it.
std::optional<std::string_view> english(std::string_view key);

} // namespace apiary
