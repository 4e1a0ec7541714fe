#pragma once

// Strings are UTF-8 everywhere in Apiary. These functions meet Java's views of them.

#include "protocol/bytes.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace apiary::protocol {

inline byte_view bytes_of(std::string_view content) {
  return {reinterpret_cast<const std::uint8_t*>(content.data()), content.size()};
}

inline std::string_view chars_of(byte_view content) {
  return {reinterpret_cast<const char*>(content.data()), content.size()};
}

/// The length that Java would give the string, or nothing if it is not UTF-8.
std::optional<std::size_t> utf16_length(std::string_view utf8);

/// Replaces each byte that is not part of valid UTF-8 with U+FFFD.
std::string repair_utf8(std::string_view content);

/// NBT's encoding, in which NUL takes two bytes and each half of a surrogate pair three.
/// Repairs its input, and ends before the first character that would pass `max_size`.
bytes to_modified_utf8(std::string_view utf8, std::size_t max_size);

/// Nothing if the bytes are malformed. Half a surrogate pair becomes U+FFFD.
std::optional<std::string> from_modified_utf8(byte_view encoded);

/// Quotes and escapes a string for JSON.
std::string json_string(std::string_view utf8);

} // namespace apiary::protocol
