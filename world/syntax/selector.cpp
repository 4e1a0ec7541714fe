#include "world/syntax/selector.hpp"

#include <fmt/format.h>

#include <array>
#include <bitset>
#include <utility>

namespace apiary::syntax {
namespace {

using pool = selector::pool;
using order = selector::order;

constexpr std::size_t max_player_name_length = 16;

/// In the order of `selector::order`.
constexpr std::array<std::string_view, 4> order_names{"arbitrary", "nearest", "furthest", "random"};

template <class Enum>
std::optional<Enum> find_named(const auto& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

// -- ranges ---------------------------------------------------------------------------------------

parsed<std::optional<double>> read_range_end(scanner& in, std::size_t range_start) {
  const auto digits = in.take_while([&in](char c) {
    return is_digit(c) || c == '-' || (c == '.' && !in.rest().starts_with(".."));
  });
  if (digits.empty())
    return std::nullopt;
  scanner number_in{digits};
  const auto number = number_in.read_number<double>();
  if (!number)
    return error_at(range_start, "parsing.double.invalid", {digits});
  return *number;
}

/// `3`, `3..`, `..5` or `3..5`.
parsed<number_range> read_range(scanner& in) {
  const auto start = in.cursor();
  auto min = read_range_end(in, start);
  if (!min)
    return error_of(min);
  auto max = in.accept("..") ? read_range_end(in, start) : min;
  if (!max)
    return error_of(max);
  const number_range range{*min, *max};
  if (!range.min && !range.max)
    return error_at(start, "argument.range.empty");
  if (range.min && range.max && *range.min > *range.max)
    return error_at(start, "argument.range.swapped");
  return range;
}

// -- options --------------------------------------------------------------------------------------

tl::unexpected<syntax_error> inapplicable(std::size_t cursor, std::string_view option) {
  return error_at(cursor, "argument.entity.options.inapplicable", {option});
}

/// Reads `value` or `!value`. `read_value` is told where the option's value starts.
template <class T>
parsed<void> read_filter(scanner& in, filter<T>& into, std::string_view option, auto read_value) {
  const auto start = in.cursor();
  const bool negated = in.accept('!');
  if (!negated && !into.excluded.empty())
    return inapplicable(start, option);
  in.skip_whitespace();
  parsed<T> value = read_value(start);
  if (!value)
    return error_of(value);
  if (negated)
    into.excluded.push_back(std::move(*value));
  else
    into.required = std::move(*value);
  return {};
}

parsed<void> read_type(scanner& in, selector& into) {
  return read_filter(in, into.type, "type", [&](std::size_t start) -> parsed<entity_type> {
    if (in.peek() == '#')
      return refusal_at(start, "entity type tags are not supported");
    auto name = in.read_identifier();
    if (!name)
      return error_of(name);
    if (const auto type = find_entity_type(*name))
      return *type;
    return error_at(start, "argument.entity.options.type.invalid", {*name});
  });
}

parsed<void> read_name(scanner& in, selector& into) {
  return read_filter(in, into.name, "name", [&](std::size_t) { return in.read_string(); });
}

parsed<void> read_mode(scanner& in, selector& into) {
  return read_filter(in, into.mode, "gamemode", [&](std::size_t start) -> parsed<game_mode> {
    const auto name = in.take_word();
    if (const auto mode = find_game_mode(name))
      return *mode;
    return error_at(start, "argument.entity.options.mode.invalid", {name});
  });
}

parsed<void> read_distance(scanner& in, selector& into) {
  const auto start = in.cursor();
  auto range = read_range(in);
  if (!range)
    return error_of(range);
  if (range->min.value_or(0) < 0 || range->max.value_or(0) < 0)
    return error_at(start, "argument.entity.options.distance.negative");
  into.distance = *range;
  return {};
}

parsed<void> read_limit(scanner& in, selector& into) {
  const auto start = in.cursor();
  auto limit = in.read_number<std::int32_t>();
  if (!limit)
    return error_of(limit);
  if (*limit < 1)
    return error_at(start, "argument.entity.options.limit.toosmall");
  into.limit = *limit;
  return {};
}

parsed<void> read_sort(scanner& in, selector& into) {
  const auto start = in.cursor();
  const auto name = in.take_word();
  const auto sort = find_named<order>(order_names, name);
  if (!sort)
    return error_at(start, "argument.entity.options.sort.irreversible", {name});
  into.sort = *sort;
  return {};
}

struct option {
  std::string_view name;
  parsed<void> (*read)(scanner& in, selector& into);
  /// Whether the option may come next, given the selector so far and whether it came before.
  bool (*applies)(const selector& so_far, bool repeated);
};

bool once_and_not_for_self(const selector& so_far, bool repeated) {
  return !repeated && so_far.candidates != pool::self;
}

constexpr std::array options{
    option{
        "type", read_type,
        [](const selector& s, bool) { return !s.type.required && s.candidates != pool::players; }},
    option{"name", read_name, [](const selector& s, bool) { return !s.name.required; }},
    option{"gamemode", read_mode, [](const selector& s, bool) { return !s.mode.required; }},
    option{"distance", read_distance, [](const selector&, bool repeated) { return !repeated; }},
    option{"limit", read_limit, once_and_not_for_self},
    option{"sort", read_sort, once_and_not_for_self},
};

/// Vanilla's other options. Calling them unknown would send the user looking for a typo.
constexpr auto unsupported_options = std::to_array<std::string_view>(
    {"advancements", "dx", "dy", "dz", "level", "nbt", "predicate", "scores", "tag", "team", "x",
     "x_rotation", "y", "y_rotation", "z"});

using option_set = std::bitset<options.size()>;

parsed<void> read_option(scanner& in, selector& into, option_set& seen) {
  const auto start = in.cursor();
  auto name = in.read_string();
  if (!name)
    return error_of(name);
  if (std::ranges::count(unsupported_options, *name) > 0)
    return refusal_at(start, fmt::format("the selector option '{}' is not supported", *name));
  const auto* found = std::ranges::find(options, *name, &option::name);
  if (found == options.end())
    return error_at(start, "argument.entity.options.unknown", {*name});
  const auto index = static_cast<std::size_t>(found - options.begin());
  if (!found->applies(into, seen[index]))
    return inapplicable(start, *name);
  seen.set(index);

  in.skip_whitespace();
  if (!in.accept('='))
    return error_at(start, "argument.entity.options.valueless", {*name});
  in.skip_whitespace();
  return found->read(in, into);
}

/// Reads what follows a `[`.
parsed<void> read_options(scanner& in, selector& into) {
  option_set seen;
  do {
    in.skip_whitespace();
    if (in.at_end() || in.peek() == ']')
      break;
    if (auto read = read_option(in, into, seen); !read)
      return read;
    in.skip_whitespace();
  } while (in.accept(','));
  if (!in.accept(']'))
    return error_at(in.cursor(), "argument.entity.options.unterminated");
  return {};
}

// -- selectors ------------------------------------------------------------------------------------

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
    if (auto read = read_options(in, *query); !read)
      return error_of(read);
  return std::move(*query);
}

selector player_named(std::string_view name) {
  return {.candidates = pool::named_player, .player_name = std::string{name}, .limit = 1};
}

} // namespace

bool selector::selects_only_players() const {
  return candidates == pool::players || candidates == pool::named_player || !mode.empty()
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

std::optional<game_mode> find_game_mode(std::string_view name) {
  return find_named<game_mode>(game_mode_names, name);
}

} // namespace apiary::syntax
