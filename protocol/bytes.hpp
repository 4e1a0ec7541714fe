#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace apiary {

using bytes = std::vector<std::uint8_t>;
using byte_view = std::span<const std::uint8_t>;

/// Bytes that are encoded once and read by many threads.
using shared_bytes = std::shared_ptr<const bytes>;

} // namespace apiary
