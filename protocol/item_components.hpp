#pragma once

#include "protocol/bytes.hpp"
#include "protocol/reader.hpp"

#include <cstdint>
#include <optional>

namespace apiary::protocol {

/// Checks a component's value from a client and encodes it afresh, so that other clients can be
/// shown it. Gives nothing if the value is invalid, or of a type that cannot be checked in full.
std::optional<bytes> checked_component(std::int32_t type, byte_view untrusted);

/// The same for the value that comes next in a patch, where nothing states its length.
std::optional<bytes> checked_component(std::int32_t type, reader& in);

} // namespace apiary::protocol
