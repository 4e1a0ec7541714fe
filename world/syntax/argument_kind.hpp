#pragma once

// The rows of the tables of argument types.

#include "protocol/writer.hpp"
#include "world/syntax/argument_value.hpp"

#include <functional>
#include <span>

namespace apiary::syntax {

/// What reading an argument depends on, beside the line.
struct reading_rules {
  const number_range& bounds;
  int permission_level;
  std::string_view parameter;
};

/// All that there is to know about one type. A new type is a new row of one of the two tables.
struct argument_kind {
  std::string_view name;
  std::string_view parser;
  parsed<argument_value> (*read)(scanner& in, reading_rules rules);
  /// Null if the parser has no properties.
  void (*write_properties)(protocol::writer& out, const number_range& bounds) = nullptr;
  /// Null if the type takes no bounds.
  std::optional<double> (*read_bound)(scanner& in) = nullptr;
  bool takes_maximum = true;
  bool is_greedy = false;
  /// What the type takes in parentheses, if not bounds.
  enum class word : std::uint8_t { none, registry, suggestion_kind } takes = word::none;
  /// Set if only the server knows the values.
  std::string_view suggestion_kind;
};

/// The types for names, scores, data, items and texts.
std::span<const argument_kind> content_kinds();

/// The lowest permission level that may use `@` selectors.
inline constexpr int selector_permission_level = 2;

template <class T>
parsed<argument_value> as_value(parsed<T>&& read) {
  if (!read)
    return error_of(read);
  return argument_value{std::in_place_type<T>, std::move(*read)};
}

/// Adapts a function that needs nothing but the line.
template <auto Read>
parsed<argument_value> plain(scanner& in, reading_rules /*rules*/) {
  return as_value(std::invoke(Read, in));
}

} // namespace apiary::syntax
