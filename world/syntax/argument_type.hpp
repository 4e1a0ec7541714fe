#pragma once

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"
#include "world/syntax/argument_value.hpp"
#include "world/syntax/scanner.hpp"

#include <string_view>

namespace apiary::syntax {

struct argument_kind;

/// What stands after the colon in `<name:type>`.
///
/// | Type                                  | Value                                         |
/// |---------------------------------------|-----------------------------------------------|
/// | `bool`                                | `bool`                                        |
/// | `integer`, `float`, `double`          | `std::int32_t`, `float`, `double`             |
/// | `word`, `string` (may be quoted)      | `std::string`                                 |
/// | `greedy_string`, `message`            | `std::string`: the rest of the line, as it is |
/// | `time`                                | `duration`                                    |
/// | `gamemode`, `entity_anchor`           | `game_mode`, `anchor`                         |
/// | `entity`, `entities`                  | `selector`                                    |
/// | `player`, `players`, `game_profile`   | `selector`                                    |
/// | `vec3`, `rotation`                    | `position`, `rotation`                        |
/// | `block_pos`, `column_pos`             | `block_position`, `column_position`           |
/// | `block_state`, `entity_type`          | `block_input`, `entity_type_input`            |
/// | `nbt_compound`                        | `nbt::compound`                               |
///
/// Numbers take bounds, as in `integer(0)` and `float(1,10000)`, and `time` takes a minimum.
class argument_type {
public:
  static result<argument_type> named(std::string_view description);

  /// The permission level decides whether `@` selectors may be used.
  parsed<argument_value> read(scanner& in, int permission_level) const;

  /// Whether it takes the rest of the line.
  bool is_greedy() const;

  /// How the client knows this type: an entry of `command_argument_type`, and what that takes.
  std::string_view parser() const;
  bytes encoded_properties() const;

  friend bool operator==(const argument_type&, const argument_type&) = default;

private:
  argument_type(const argument_kind& kind, number_range bounds) : kind_(&kind), bounds_(bounds) {}

  const argument_kind* kind_;
  number_range bounds_;
};

} // namespace apiary::syntax
