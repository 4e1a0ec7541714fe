#pragma once

#include "world/syntax/scanner.hpp"

#include <string>

namespace apiary::syntax {

/// Reads the quoted string that comes next, and resolves SNBT's escapes into UTF-8.
parsed<std::string> read_snbt_string(scanner& in);

} // namespace apiary::syntax
