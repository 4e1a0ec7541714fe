#pragma once

#include "world/syntax/syntax_error.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace apiary::syntax {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool is_quote(char c) {
  return c == '"' || c == '\'';
}

/// Whether `c` may stand in a string without quotes.
constexpr bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '-'
         || c == '.' || c == '+';
}

/// Whether `c` is a later byte of a UTF-8 sequence, before which a string must not be cut.
constexpr bool continues_character(char c) {
  return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

/// A place in a line, with the tokens that all argument types are made of. After a failed read
/// the place is unspecified: to try something else, read from a copy.
class scanner {
public:
  explicit scanner(std::string_view line) : line_(line) {}

  std::size_t cursor() const { return cursor_; }
  std::string_view rest() const { return line_.substr(cursor_); }
  std::string_view since(std::size_t start) const { return line_.substr(start, cursor_ - start); }
  bool at_end() const { return cursor_ == line_.size(); }
  bool at_argument_end() const { return at_end() || peek() == ' '; }

  /// The next byte, or NUL at the end.
  char peek() const { return at_end() ? '\0' : line_[cursor_]; }

  /// Steps over `expected` if it comes next.
  bool accept(char expected);
  bool accept(std::string_view expected);

  /// Like `accept`, but anything else is an error.
  parsed<void> expect(char expected);

  std::string_view take(std::size_t max_bytes);

  /// One whole character, so that an error can quote it.
  std::string_view take_character();

  std::string_view take_while(std::predicate<char> auto wanted) {
    const auto start = cursor_;
    while (!at_end() && wanted(line_[cursor_]))
      ++cursor_;
    return since(start);
  }

  std::string_view take_word() { return take_while(is_word_character); }

  std::string_view take_until_space() {
    return take_while([](char c) { return c != ' '; });
  }

  void skip_whitespace() {
    take_while([](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  }

  /// A word, which may be empty, or anything in quotes.
  parsed<std::string> read_string();

  parsed<bool> read_bool();

  /// A finite `std::int32_t`, `float` or `double`, in plain decimal notation.
  template <class Number>
  parsed<Number> read_number();

  /// A name such as `minecraft:stone`. The namespace is added where it is left out.
  parsed<std::string> read_identifier();

private:
  std::string_view line_;
  std::size_t cursor_ = 0;
};

} // namespace apiary::syntax
