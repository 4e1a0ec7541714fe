#pragma once

#include "actors/settings/properties.hpp"

#include <filesystem>

namespace apiary {

/// The properties in `dir`/server.properties. A missing file is first created with the defaults.
result<std::vector<property>> read_settings_file(const std::filesystem::path& dir);

} // namespace apiary
