#pragma once

#include <source_location>
#include <string_view>

namespace apiary {

[[noreturn]] void broken_invariant(std::string_view what,
                                   std::source_location where = std::source_location::current());

/// Stops the process unless `holds`, in every build: a world that runs on would be corrupt.
inline void ensure(bool holds, std::string_view what,
                   std::source_location where = std::source_location::current()) {
  if (!holds) [[unlikely]]
    broken_invariant(what, where);
}

} // namespace apiary
