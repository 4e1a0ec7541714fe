#include "world/syntax/selector_options.hpp"

#include "world/syntax/snbt.hpp"

#include <array>
#include <bitset>
#include <utility>

namespace apiary::syntax {
namespace {

/// In the order of `selector::order`.
constexpr std::array<std::string_view, 4> order_names{"arbitrary", "nearest", "furthest", "random"};

tl::unexpected<syntax_error> inapplicable(std::size_t cursor, std::string_view option) {
  return error_at(cursor, "argument.entity.options.inapplicable", {option});
}

bool accept_negation(scanner& in) {
  const bool negated = in.accept('!');
  in.skip_whitespace();
  return negated;
}

/// Reads `value` or `!value`. `read_value` is told where the option's value starts.
template <class T>
parsed<void> read_filter(scanner& in, filter<T>& into, std::string_view option, auto read_value) {
  const auto start = in.cursor();
  const bool negated = accept_negation(in);
  if (!negated && !into.excluded.empty())
    return inapplicable(start, option);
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
  scanner ahead = in;
  if (const bool negated = accept_negation(ahead); ahead.accept('#')) {
    in = ahead;
    return in.read_identifier().map(
        [&](std::string&& name) { into.type_tags.push_back({std::move(name), negated}); });
  }
  return read_filter(in, into.type, "type", [&](std::size_t start) -> parsed<entity_type> {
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

parsed<void> read_team(scanner& in, selector& into) {
  return read_filter(in, into.team, "team", [&](std::size_t) -> parsed<std::string> {
    return std::string{in.take_word()};
  });
}

parsed<void> read_tag(scanner& in, selector& into) {
  const bool negated = accept_negation(in);
  into.tags.push_back({std::string{in.take_word()}, negated});
  return {};
}

parsed<void> read_nbt_option(scanner& in, selector& into) {
  const bool negated = accept_negation(in);
  return read_snbt_compound(in).map(
      [&](nbt::compound&& pattern) { into.data.push_back({{std::move(pattern)}, negated}); });
}

parsed<void> read_scores(scanner& in, selector& into) {
  if (auto open = in.expect('{'); !open)
    return open;
  for (in.skip_whitespace(); !in.at_end() && in.peek() != '}'; in.skip_whitespace()) {
    const std::string objective{in.take_word()};
    in.skip_whitespace();
    if (auto equals = in.expect('='); !equals)
      return equals;
    in.skip_whitespace();
    auto range = read_int_range(in);
    if (!range)
      return error_of(range);
    into.scores[objective] = *range;
    in.skip_whitespace();
    in.accept(',');
  }
  return in.expect('}');
}

parsed<void> read_unsigned_range(scanner& in, parsed<number_range> (*read)(scanner&),
                                 std::string_view negative_key, std::optional<number_range>& into) {
  const auto start = in.cursor();
  auto range = read(in);
  if (!range)
    return error_of(range);
  if (range->min.value_or(0) < 0 || range->max.value_or(0) < 0)
    return error_at(start, negative_key);
  into = *range;
  return {};
}

parsed<void> read_distance(scanner& in, selector& into) {
  return read_unsigned_range(in, read_float_range, "argument.entity.options.distance.negative",
                             into.distance);
}

parsed<void> read_level(scanner& in, selector& into) {
  return read_unsigned_range(in, read_int_range, "argument.entity.options.level.negative",
                             into.level);
}

template <auto Member>
parsed<void> read_length(scanner& in, selector& into) {
  return in.read_number<double>().map([&](double length) { into.*Member = length; });
}

template <auto Member>
parsed<void> read_turn(scanner& in, selector& into) {
  return read_angle_range(in).map([&](const number_range& range) { into.*Member = range; });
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
  const auto sort = find_named<selector::order>(order_names, name);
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

bool once(const selector& /*so_far*/, bool repeated) {
  return !repeated;
}

bool always(const selector& /*so_far*/, bool /*repeated*/) {
  return true;
}

bool once_and_not_for_self(const selector& so_far, bool repeated) {
  return !repeated && so_far.candidates != selector::pool::self;
}

constexpr std::array options{
    option{"type", read_type,
           [](const selector& s, bool) {
             return !s.type.required && s.candidates != selector::pool::players;
           }},
    option{"name", read_name, [](const selector& s, bool) { return !s.name.required; }},
    option{"gamemode", read_mode, [](const selector& s, bool) { return !s.mode.required; }},
    option{"distance", read_distance, once},
    option{"team", read_team, [](const selector& s, bool) { return !s.team.required; }},
    option{"tag", read_tag, always},
    option{"nbt", read_nbt_option, always},
    option{"scores", read_scores, once},
    option{"level", read_level, once},
    option{"x", read_length<&selector::x>, once},
    option{"y", read_length<&selector::y>, once},
    option{"z", read_length<&selector::z>, once},
    option{"dx", read_length<&selector::dx>, once},
    option{"dy", read_length<&selector::dy>, once},
    option{"dz", read_length<&selector::dz>, once},
    option{"x_rotation", read_turn<&selector::x_rotation>, once},
    option{"y_rotation", read_turn<&selector::y_rotation>, once},
    option{"limit", read_limit, once_and_not_for_self},
    option{"sort", read_sort, once_and_not_for_self},
};

using option_set = std::bitset<options.size()>;

parsed<void> read_option(scanner& in, selector& into, option_set& seen) {
  const auto start = in.cursor();
  auto name = in.read_string();
  if (!name)
    return error_of(name);
  // Calling these unknown would send the user looking for a typo.
  if (*name == "advancements" || *name == "predicate")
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

} // namespace

parsed<void> read_selector_options(scanner& in, selector& into) {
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

} // namespace apiary::syntax
