#pragma once

#include "protocol/nbt.hpp"

#include <optional>

namespace apiary::syntax {

/// As vanilla prints it: on one line, with sorted keys.
std::string to_snbt(const nbt::value& value);

/// Equality that disregards the order of fields.
bool same_nbt(const nbt::value& a, const nbt::value& b);

/// Whether `value` has all that `pattern` has. A list's elements may come in any order, but an
/// empty list matches only an empty one.
bool matches_nbt(const nbt::value& pattern, const nbt::value& value);

/// Compounds that both have are merged in turn, and anything else is replaced.
void merge_nbt(nbt::compound& target, const nbt::compound& source);

/// The same value with all fields sorted by name, so that equal values have equal bytes.
nbt::value sorted_nbt(nbt::value value);

/// The value, if it is a number of any type.
std::optional<double> number_of(const nbt::value& value);

/// A colour written as a number, or as red, green and blue from 0 to 1.
std::optional<std::int32_t> rgb_of(const nbt::value& value);

/// The value, without its fraction, if it is a number from `low` to `high`.
std::optional<std::int32_t> integer_of(const nbt::value& value, std::int32_t low = INT32_MIN,
                                       std::int32_t high = INT32_MAX);

} // namespace apiary::syntax
