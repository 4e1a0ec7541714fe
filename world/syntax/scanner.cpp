#include "world/syntax/scanner.hpp"

#include <fmt/format.h>

#include <charconv>
#include <type_traits>

namespace apiary::syntax {
namespace {

bool is_identifier_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || c == '_' || c == '-' || c == '.' || c == ':'
         || c == '/';
}

/// The type's name in vanilla's `parsing.*` keys.
template <class Number>
constexpr std::string_view number_name = std::is_integral_v<Number>      ? "int"
                                         : std::is_same_v<Number, float> ? "float"
                                                                         : "double";

} // namespace

bool scanner::accept(char expected) {
  return accept(std::string_view{&expected, 1});
}

bool scanner::accept(std::string_view expected) {
  if (!rest().starts_with(expected))
    return false;
  cursor_ += expected.size();
  return true;
}

parsed<void> scanner::expect(char expected) {
  if (!accept(expected))
    return error_at(cursor_, "parsing.expected", {{&expected, 1}});
  return {};
}

std::string_view scanner::take(std::size_t max_bytes) {
  const auto taken = line_.substr(cursor_, max_bytes);
  cursor_ += taken.size();
  return taken;
}

std::string_view scanner::take_character() {
  const auto start = cursor_;
  take(1);
  take_while(continues_character);
  return since(start);
}

parsed<std::string> scanner::read_string() {
  const char quote = peek();
  if (!is_quote(quote))
    return std::string{take_word()};
  take(1);
  std::string content;
  while (true) {
    content += take_while([quote](char c) { return c != quote && c != '\\'; });
    if (accept(quote))
      return content;
    accept('\\');
    const auto escape_start = cursor_;
    const auto escaped = take_character();
    if (escaped.empty())
      return error_at(cursor_, "parsing.quote.expected.end");
    if (escaped.front() != quote && escaped.front() != '\\')
      return error_at(escape_start, "parsing.quote.escape", {escaped});
    content += escaped;
  }
}

parsed<bool> scanner::read_bool() {
  const auto start = cursor_;
  return read_string().and_then([&](const std::string& word) -> parsed<bool> {
    if (word.empty())
      return error_at(cursor_, "parsing.bool.expected");
    if (word != "true" && word != "false")
      return error_at(start, "parsing.bool.invalid", {word});
    return word == "true";
  });
}

template <class Number>
parsed<Number> scanner::read_number() {
  const auto start = cursor_;
  const auto digits = take_while([](char c) { return is_digit(c) || c == '.' || c == '-'; });
  if (digits.empty())
    return error_at(start, fmt::format("parsing.{}.expected", number_name<Number>));
  Number number{};
  const auto [end, problem] = std::from_chars(digits.begin(), digits.end(), number);
  if (problem != std::errc{} || end != digits.end())
    return error_at(start, fmt::format("parsing.{}.invalid", number_name<Number>), {digits});
  return number;
}

template parsed<std::int32_t> scanner::read_number();
template parsed<float> scanner::read_number();
template parsed<double> scanner::read_number();

parsed<std::string> scanner::read_identifier() {
  const auto start = cursor_;
  const auto written = take_while(is_identifier_character);
  const auto colon = written.find(':');
  const bool qualified = colon != std::string_view::npos;
  const auto space = written.substr(0, qualified ? colon : 0);
  const auto path = written.substr(qualified ? colon + 1 : 0);
  if (space.find('/') != std::string_view::npos || path.find(':') != std::string_view::npos)
    return error_at(start, "argument.id.invalid");
  return fmt::format("{}:{}", space.empty() ? "minecraft" : space, path);
}

} // namespace apiary::syntax
