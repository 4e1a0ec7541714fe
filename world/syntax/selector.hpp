#pragma once

#include "protocol/game_mode.hpp"
#include "protocol/uuid.hpp"
#include "world/data/entity_types.hpp"
#include "world/syntax/scanner.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace apiary::syntax {

/// Both ends are included, and a missing end is open.
struct number_range {
  std::optional<double> min;
  std::optional<double> max;

  bool contains(double value) const { return (!min || value >= *min) && (!max || value <= *max); }

  friend bool operator==(const number_range&, const number_range&) = default;
};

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

  order sort = order::arbitrary;
  std::int32_t limit = unlimited;

  /// Whether nothing but players can match, whatever the world holds.
  bool selects_only_players() const;
};

/// Reads `@x[options]`, a player's name or a UUID.
parsed<selector> read_selector(scanner& in);

/// Reads `@x[options]` or any name: the player need not be online.
parsed<selector> read_profile(scanner& in);

std::optional<game_mode> find_game_mode(std::string_view name);

} // namespace apiary::syntax
