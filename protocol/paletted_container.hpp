#pragma once

#include "protocol/writer.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace apiary::protocol {

inline constexpr std::size_t blocks_per_section = 4096;
inline constexpr std::size_t biomes_per_section = 64;

/// Write a section's blocks or biomes in the smallest form that a client reads. A span of one
/// value stands for a section full of it.
void write_block_states(writer& out, std::span<const std::uint16_t> states);
void write_biomes(writer& out, std::span<const std::uint16_t> biomes);

/// How many longs `write_packed` writes.
constexpr std::size_t packed_size(std::size_t count, unsigned bits) {
  const std::size_t per_long = 64 / bits;
  return (count + per_long - 1) / per_long;
}

/// Writes longs filled from their low bits up. No value straddles two of them.
void write_packed(writer& out, std::span<const std::uint16_t> values, unsigned bits);

} // namespace apiary::protocol
