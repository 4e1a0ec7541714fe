#pragma once

#include "protocol/nbt.hpp"
#include "world/syntax/scanner.hpp"

namespace apiary::syntax {

/// Reads any value in SNBT, the text form of NBT, nested no deeper than the network allows.
/// Escapes by Unicode name (`\N{...}`) are the one part of the format that is refused.
parsed<nbt::value> read_snbt(scanner& in);

/// Of two fields with one name, the later value wins.
parsed<nbt::compound> read_snbt_compound(scanner& in);

} // namespace apiary::syntax
