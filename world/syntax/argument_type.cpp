#include "world/syntax/argument_type.hpp"

#include "protocol/unicode.hpp"
#include "protocol/writer.hpp"
#include "world/data/names.hpp"
#include "world/syntax/argument_kind.hpp"
#include "world/syntax/snbt.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

namespace apiary::syntax {

namespace {

// -- numbers --------------------------------------------------------------------------------------

/// As Java prints it: a floating-point number always has a fraction.
template <class Number>
std::string show(Number number) {
  auto shown = fmt::to_string(number);
  if (std::is_floating_point_v<Number> && shown.find_first_of(".e") == std::string::npos)
    shown += ".0";
  return shown;
}

template <class Number>
parsed<argument_value> read_bounded(scanner& in, reading_rules rules) {
  constexpr std::string_view name = std::is_integral_v<Number>      ? "integer"
                                    : std::is_same_v<Number, float> ? "float"
                                                                    : "double";
  const auto start = in.cursor();
  auto number = in.read_number<Number>();
  if (!number || rules.bounds.contains(*number))
    return as_value(std::move(number));
  const bool too_low = rules.bounds.min && *number < *rules.bounds.min;
  const auto bound = static_cast<Number>(too_low ? *rules.bounds.min : *rules.bounds.max);
  return error_at(start, fmt::format("argument.{}.{}", name, too_low ? "low" : "big"),
                  {show(bound), show(*number)});
}

/// A bound is rounded as the values are, so that 0.1 lies within `float(0,0.1)`.
template <class Number>
std::optional<double> read_bound(scanner& in) {
  const auto number = in.read_number<Number>();
  return number ? std::optional<double>{*number} : std::nullopt;
}

template <class Number, void (protocol::writer::*Write)(Number)>
void write_bounds(protocol::writer& out, const number_range& bounds) {
  out.u8((bounds.min ? 1U : 0U) | (bounds.max ? 2U : 0U));
  for (const auto& bound : {bounds.min, bounds.max})
    if (bound)
      (out.*Write)(static_cast<Number>(*bound));
}

template <class Number, void (protocol::writer::*Write)(Number)>
constexpr argument_kind number_kind(std::string_view name, std::string_view parser) {
  return {name, parser, read_bounded<Number>, write_bounds<Number, Write>, read_bound<Number>};
}

// -- time -----------------------------------------------------------------------------------------

std::int32_t minimum_ticks(const number_range& bounds) {
  return static_cast<std::int32_t>(bounds.min.value_or(0));
}

parsed<argument_value> read_time(scanner& in, reading_rules rules) {
  auto amount = in.read_number<float>();
  if (!amount)
    return error_of(amount);
  const auto unit = in.take_word();
  if (!unit.empty() && unit != "t" && unit != "s" && unit != "d")
    return error_at(in.cursor(), "argument.time.invalid_unit");
  const float exact = *amount * (unit == "d" ? 24000.0F : unit == "s" ? 20.0F : 1.0F);
  // Halves round up, and what is too large saturates, as in Java.
  using limits = std::numeric_limits<std::int32_t>;
  const auto ticks = static_cast<std::int32_t>(
      std::clamp<double>(std::floor(exact + 0.5), limits::min(), limits::max()));
  if (const auto minimum = minimum_ticks(rules.bounds); ticks < minimum)
    return error_at(in.cursor(), "argument.time.tick_count_too_low", {show(minimum), show(ticks)});
  return argument_value{duration{ticks}};
}

void write_minimum_ticks(protocol::writer& out, const number_range& bounds) {
  out.i32(minimum_ticks(bounds));
}

// -- strings and names ----------------------------------------------------------------------------

/// Numbered as on the wire.
enum class string_form : std::uint8_t { word, quotable, greedy };

template <string_form Form>
void write_string_form(protocol::writer& out, const number_range& /*bounds*/) {
  out.enumerator(Form);
}

parsed<std::string> read_word(scanner& in) {
  return std::string{in.take_word()};
}

parsed<std::string> read_rest(scanner& in) {
  return std::string{in.take(in.rest().size())};
}

parsed<std::string> read_message(scanner& in) {
  constexpr std::size_t max_length = 256;
  const auto length = protocol::utf16_length(in.rest()).value_or(in.rest().size());
  if (length > max_length)
    return error_at(in.cursor(), "argument.message.too_long", {show(length), show(max_length)});
  return read_rest(in);
}

parsed<game_mode> read_game_mode(scanner& in) {
  const auto name = in.take_word();
  if (const auto mode = find_game_mode(name))
    return *mode;
  return error_at(in.cursor(), "argument.gamemode.invalid", {name});
}

parsed<anchor> read_anchor(scanner& in) {
  const auto start = in.cursor();
  const auto name = in.take_word();
  if (name != "feet" && name != "eyes")
    return error_at(start, "argument.anchor.invalid", {name});
  return name == "feet" ? anchor::feet : anchor::eyes;
}

void write_entity_registry(protocol::writer& out, const number_range& /*bounds*/) {
  out.string("minecraft:entity_type");
}

// -- selectors ------------------------------------------------------------------------------------

/// Flags, as on the wire.
constexpr std::uint8_t just_one = 1;
constexpr std::uint8_t just_players = 2;

template <std::uint8_t Flags, auto Read = read_selector>
parsed<argument_value> read_targets(scanner& in, reading_rules rules) {
  constexpr bool wants_one = (Flags & just_one) != 0;
  constexpr bool wants_players = (Flags & just_players) != 0;
  if (in.peek() == '@' && rules.permission_level < selector_permission_level)
    return error_at(in.cursor(), "argument.entity.selector.not_allowed");
  auto targets = Read(in);
  if (!targets)
    return error_of(targets);
  // For these two errors, vanilla points at the start of the line.
  if (wants_one && targets->limit > 1)
    return error_at(0, wants_players ? "argument.player.toomany" : "argument.entity.toomany");
  // Whether `@s` is a player is known only when the command runs.
  if (wants_players && !targets->selects_only_players()
      && targets->candidates != selector::pool::self)
    return error_at(0, "argument.player.entities");
  return as_value(std::move(targets));
}

template <std::uint8_t Flags>
constexpr argument_kind targets_kind(std::string_view name) {
  return {name, "minecraft:entity", read_targets<Flags>,
          [](protocol::writer& out, const number_range&) { out.u8(Flags); }};
}

// -- the table ------------------------------------------------------------------------------------

constexpr auto kinds = std::to_array<argument_kind>({
    {"bool", "brigadier:bool", plain<&scanner::read_bool>},
    number_kind<std::int32_t, &protocol::writer::i32>("integer", "brigadier:integer"),
    number_kind<float, &protocol::writer::f32>("float", "brigadier:float"),
    number_kind<double, &protocol::writer::f64>("double", "brigadier:double"),
    {.name = "time",
     .parser = "minecraft:time",
     .read = read_time,
     .write_properties = write_minimum_ticks,
     .read_bound = read_bound<std::int32_t>,
     .takes_maximum = false},
    {"word", "brigadier:string", plain<read_word>, write_string_form<string_form::word>},
    {"string", "brigadier:string", plain<&scanner::read_string>,
     write_string_form<string_form::quotable>},
    {.name = "greedy_string",
     .parser = "brigadier:string",
     .read = plain<read_rest>,
     .write_properties = write_string_form<string_form::greedy>,
     .is_greedy = true},
    {.name = "message",
     .parser = "minecraft:message",
     .read = plain<read_message>,
     .is_greedy = true},
    {"gamemode", "minecraft:gamemode", plain<read_game_mode>},
    {"entity_anchor", "minecraft:entity_anchor", plain<read_anchor>},
    targets_kind<just_one>("entity"),
    targets_kind<0>("entities"),
    targets_kind<just_one | just_players>("player"),
    targets_kind<just_players>("players"),
    {"game_profile", "minecraft:game_profile", read_targets<just_players, read_profile>},
    {"vec3", "minecraft:vec3", plain<read_position>},
    {"exact_vec3", "minecraft:vec3", plain<read_exact_position>},
    {"block_pos", "minecraft:block_pos", plain<read_block_position>},
    {"column_pos", "minecraft:column_pos", plain<read_column_position>},
    {"rotation", "minecraft:rotation", plain<read_rotation>},
    {"vec2", "minecraft:vec2", plain<read_horizontal_position>},
    {"angle", "minecraft:angle", plain<read_angle>},
    {"swizzle", "minecraft:swizzle", plain<read_swizzle>},
    {"int_range", "minecraft:int_range", plain<read_int_range>},
    {"float_range", "minecraft:float_range", plain<read_float_range>},
    {"block_state", "minecraft:block_state", plain<read_block>},
    {"entity_type", "minecraft:resource", plain<read_entity_type>, write_entity_registry},
    {"nbt_compound", "minecraft:nbt_compound_tag", plain<read_snbt_compound>},
});

/// Reads `(min)` or `(min,max)`, and then expects the end.
std::optional<number_range> read_bounds(scanner& in, const argument_kind& kind) {
  if (kind.read_bound == nullptr || !in.accept('('))
    return std::nullopt;
  const auto min = kind.read_bound(in);
  const bool has_max = kind.takes_maximum && in.accept(',');
  const auto max = has_max ? kind.read_bound(in) : std::nullopt;
  if (!min || (has_max && (!max || *max < *min)) || in.rest() != ")")
    return std::nullopt;
  return number_range{min, max};
}

const argument_kind* find_kind(std::string_view name) {
  for (const auto table : {std::span<const argument_kind>{kinds}, content_kinds()})
    if (const auto found = std::ranges::find(table, name, &argument_kind::name);
        found != table.end())
      return &*found;
  return nullptr;
}

} // namespace

result<argument_type> argument_type::named(std::string_view description) {
  scanner in{description};
  const auto name = in.take_word();
  const auto* kind = find_kind(name);
  if (kind == nullptr)
    return fail("there is no argument type '{}'", name);
  if (kind->takes == argument_kind::word::registry
      || (kind->takes == argument_kind::word::suggestion_kind && !in.at_end())) {
    const auto word = in.accept('(') ? in.read_identifier().value_or("") : "";
    if (short_name(word).empty() || in.rest() != ")")
      return fail("'{}' takes a name in parentheses", name);
    return argument_type{*kind, {}, short_name(word)};
  }
  const auto written_bounds = in.rest();
  const auto bounds = in.at_end() ? number_range{} : read_bounds(in, *kind);
  if (!bounds)
    return fail("'{}' cannot take the bounds '{}'", name, written_bounds);
  return argument_type{*kind, *bounds};
}

parsed<argument_value> argument_type::read(scanner& in, int permission_level) const {
  return kind_->read(in, {bounds_, permission_level, parameter_});
}

bool argument_type::is_greedy() const {
  return kind_->is_greedy;
}

std::string_view argument_type::parser() const {
  return kind_->parser;
}

bytes argument_type::encoded_properties() const {
  bytes encoded;
  protocol::writer out{encoded};
  if (kind_->write_properties != nullptr)
    kind_->write_properties(out, bounds_);
  if (kind_->takes == argument_kind::word::registry)
    out.string(full_name(parameter_));
  return encoded;
}

std::string_view argument_type::suggestion_kind() const {
  return kind_->takes == argument_kind::word::suggestion_kind ? parameter_ : kind_->suggestion_kind;
}

} // namespace apiary::syntax
