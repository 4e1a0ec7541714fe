#pragma once

#include "protocol/nbt.hpp"
#include "world/syntax/scanner.hpp"

namespace apiary::syntax {

constexpr bool starts_snbt_number(char c) {
  return is_digit(c) || c == '+' || c == '-' || c == '.';
}

/// Reads a number such as `12`, `-1.5e3f`, `1_000L`, `0xFFub` or `0b101s`. An integer without a
/// suffix gets the width `default_bits`, which is 32 except inside an array.
parsed<nbt::value> read_snbt_number(scanner& in, int default_bits = 32);

} // namespace apiary::syntax
