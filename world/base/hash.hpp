#pragma once

#include "protocol/bytes.hpp"

#include <cstdint>
#include <string_view>

namespace apiary {

/// A hash of state. Those of separate things are added up, so their order does not matter.
using digest = std::uint64_t;

digest digest_of(byte_view data, std::uint64_t seed = 0);

/// Spreads every bit of `value` over the result (the finaliser of SplitMix64).
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// Hashes a few integers, in order.
template <class... Integers>
constexpr std::uint64_t hash_of(Integers... values) {
  std::uint64_t state = 0;
  ((state = scramble(state + 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(values))), ...);
  return state;
}

/// Stands for a name in encodings, the same in every build (FNV-1a).
constexpr std::uint32_t key_of(std::string_view name) {
  std::uint32_t state = 0x811c9dc5;
  for (const char letter : name)
    state = (state ^ static_cast<std::uint8_t>(letter)) * 0x01000193;
  return state;
}

} // namespace apiary
