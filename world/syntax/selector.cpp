#include "world/syntax/selector.hpp"

#include "world/syntax/selector_options.hpp"

#include <fmt/format.h>

#include <utility>

namespace apiary::syntax {
namespace {

using pool = selector::pool;
using order = selector::order;

constexpr std::size_t max_player_name_length = 16;

std::optional<selector> selector_for(std::string_view letter) {
  if (letter == "s")
    return selector{.candidates = pool::self, .limit = 1};
  if (letter == "a")
    return selector{.candidates = pool::players};
  if (letter == "p")
    return selector{.candidates = pool::players, .sort = order::nearest, .limit = 1};
  if (letter == "r")
    return selector{.candidates = pool::players, .sort = order::random, .limit = 1};
  if (letter == "e")
    return selector{.candidates = pool::entities};
  if (letter == "n")
    return selector{.candidates = pool::entities, .sort = order::nearest, .limit = 1};
  return std::nullopt;
}

/// Reads what follows an `@`.
parsed<selector> read_query(scanner& in) {
  const auto start = in.cursor();
  if (in.at_end())
    return error_at(start, "argument.entity.selector.missing");
  const auto letter = in.take_character();
  auto query = selector_for(letter);
  if (!query)
    return error_at(start, "argument.entity.selector.unknown", {fmt::format("@{}", letter)});
  if (in.accept('['))
    if (auto read = read_selector_options(in, *query); !read)
      return error_of(read);
  return std::move(*query);
}

selector player_named(std::string_view name) {
  return {.candidates = pool::named_player, .player_name = std::string{name}, .limit = 1};
}

} // namespace

bool selector::selects_only_players() const {
  return candidates == pool::players || candidates == pool::named_player || !mode.empty() || level
         || (type.required && entity_type_name(*type.required) == "player");
}

parsed<selector> read_selector(scanner& in) {
  if (in.accept('@'))
    return read_query(in);
  const auto start = in.cursor();
  auto word = in.read_string();
  if (!word)
    return error_of(word);
  if (const auto id = parse_uuid(*word))
    return selector{.candidates = pool::by_uuid, .id = *id, .limit = 1};
  if (word->empty() || word->size() > max_player_name_length)
    return error_at(start, "argument.entity.invalid");
  return player_named(*word);
}

parsed<selector> read_profile(scanner& in) {
  if (in.accept('@'))
    return read_query(in);
  if (in.at_argument_end())
    return error_at(in.cursor(), "argument.entity.invalid");
  return player_named(in.take_until_space());
}

parsed<score_holders> read_score_holders(scanner& in) {
  if (in.accept('@'))
    return read_query(in).map([](selector&& query) { return score_holders{std::move(query)}; });
  const auto name = in.take_until_space();
  if (name.empty())
    return error_at(in.cursor(), "argument.scoreHolder.empty");
  return score_holders{.name = std::string{name}, .wildcard = name == "*"};
}

std::optional<game_mode> find_game_mode(std::string_view name) {
  return find_named<game_mode>(game_mode_names, name);
}

} // namespace apiary::syntax
