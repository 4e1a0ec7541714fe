#pragma once

#include "protocol/game_mode.hpp"
#include "protocol/uuid.hpp"
#include "world/data/entity_types.hpp"
#include "world/syntax/number_range.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace apiary::syntax {

/// What options such as `type=pig` and `type=!pig` ask of one property.
template <class T>
struct filter {
  std::optional<T> required;
  std::vector<T> excluded;

  bool empty() const { return !required && excluded.empty(); }

  template <class Value>
  bool accepts(const Value& value) const {
    return (!required || *required == value)
           && std::find(excluded.begin(), excluded.end(), value) == excluded.end();
  }
};

/// One use of an option that may be repeated. All of them must hold.
template <class T>
struct condition {
  T value;
  bool negated = false;
};

/// A query for entities: take the candidates, keep those that pass every filter, sort them, and
/// keep the first `limit`. `@p`, `@r` and `@n` are `@a` and `@e` with a sort and a limit.
struct selector {
  enum class pool : std::uint8_t {
    self,         ///< `@s`
    players,      ///< `@a`, `@p`, `@r`
    entities,     ///< `@e`, `@n`: all that are alive, players too
    named_player, ///< the player called `player_name`
    by_uuid,      ///< the entity with `id`
  };
  enum class order : std::uint8_t { arbitrary, nearest, furthest, random };

  static constexpr std::int32_t unlimited = std::numeric_limits<std::int32_t>::max();

  pool candidates = pool::entities;
  std::string player_name;
  uuid id;

  filter<entity_type> type;
  filter<std::string> name;
  /// Unless it is empty, only players pass, even if it only excludes.
  filter<game_mode> mode;
  /// From the command's source. It also confines the query to the source's dimension.
  std::optional<number_range> distance;
  /// Each replaces that part of the source's position. Any of these six confines the query too.
  std::optional<double> x, y, z;
  /// With any of these, an entity's box must meet the one from the position to the position plus
  /// these lengths, which may be negative, grown by one block towards the positive axes.
  std::optional<double> dx, dy, dz;
  /// Pitch and yaw as written: not wrapped, and the minimum may exceed the maximum.
  std::optional<number_range> x_rotation, y_rotation;
  /// Only players pass.
  std::optional<number_range> level;
  /// With namespace, without '#'.
  std::vector<condition<std::string>> type_tags;
  /// The empty tag stands for having none.
  std::vector<condition<std::string>> tags;
  /// The empty name stands for being in no team.
  filter<std::string> team;
  /// By objective.
  std::map<std::string, number_range> scores;
  /// The patterns of `nbt=`, for `matches_nbt`.
  std::vector<condition<nbt::value>> data;

  order sort = order::arbitrary;
  std::int32_t limit = unlimited;

  /// Whether nothing but players can match, whatever the world holds.
  bool selects_only_players() const;
};

/// Reads `@x[options]`, a player's name or a UUID.
parsed<selector> read_selector(scanner& in);

/// Reads `@x[options]` or any name: the player need not be online.
parsed<selector> read_profile(scanner& in);

/// The value of a `score_holder` or `score_holders` argument: a selector, `*` or a name.
struct score_holders {
  std::optional<selector> entities;
  std::string name;
  bool wildcard = false;
};

parsed<score_holders> read_score_holders(scanner& in);

std::optional<game_mode> find_game_mode(std::string_view name);

} // namespace apiary::syntax
