#pragma once

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"
#include "world/syntax/argument_value.hpp"
#include "world/syntax/scanner.hpp"

#include <string>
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
/// | `exact_vec3`                          | `position`, not centred on a block            |
/// | `block_pos`, `column_pos`             | `block_position`, `column_position`           |
/// | `block_state`, `entity_type`          | `block_input`, `entity_type_input`            |
/// | `nbt_compound`                        | `nbt::compound`                               |
/// | `vec2`, `angle`, `swizzle`            | `horizontal_position`, `coordinate`, `axes`   |
/// | `int_range`, `float_range`            | `number_range`                                |
/// | `nbt_tag`, `nbt_path`, `uuid`         | `nbt::value`, `nbt_path`, `uuid`              |
/// | `resource_location`, `dimension`      | `identifier_input`                            |
/// | `resource(R)`, `resource_or_tag(R)`   | `identifier_input`, of the registry R         |
/// | `function`                            | `identifier_input`, which may be a tag        |
/// | `objective`, `objective_criteria`     | `std::string`                                 |
/// | `team`, `color`, `scoreboard_slot`    | `std::string`                                 |
/// | `operation`, `heightmap`              | `std::string`                                 |
/// | `score_holder`, `score_holders`       | `score_holders`                               |
/// | `block_predicate`, `item_predicate`   | `block_predicate`, `item_predicate`           |
/// | `item_stack`, `particle`              | `item_input`, `particle_input`                |
/// | `item_slot`, `item_slots`             | `std::int32_t`, `slot_range`                  |
/// | `component`, `style`                  | `text_template`                               |
///
/// Numbers take bounds, as in `integer(0)` and `float(1,10000)`, and `time` takes a minimum.
/// `resource_location` may name what completes it, as in `resource_location(storage)`.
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

  /// What the values are, such as "objective", if the type alone does not tell them. Else empty.
  std::string_view suggestion_kind() const;

  friend bool operator==(const argument_type&, const argument_type&) = default;

private:
  argument_type(const argument_kind& kind, number_range bounds, std::string_view parameter = {})
      : kind_(&kind), bounds_(bounds), parameter_(parameter) {}

  const argument_kind* kind_;
  number_range bounds_;
  std::string parameter_;
};

} // namespace apiary::syntax
