#include "world/syntax/snbt_string.hpp"

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

#include <charconv>
#include <cstdint>
#include <iterator>

namespace apiary::syntax {
namespace {

namespace utf = boost::locale::utf;

constexpr std::string_view escape_letters = R"(bstnfr\'")";
constexpr std::string_view escape_meanings = "\b \t\n\f\r\\'\"";

parsed<utf::code_point> read_hex(scanner& in, std::size_t length) {
  const auto start = in.cursor();
  const auto digits = in.take(length);
  utf::code_point code = 0;
  if (digits.size() != length
      || std::from_chars(digits.begin(), digits.end(), code, 16).ptr != digits.end())
    return error_at(start, "snbt.parser.expected_hex_escape", {fmt::to_string(length)});
  return code;
}

/// Java's strings are UTF-16, so two `\u` escapes may spell one character.
parsed<utf::code_point> read_utf16(scanner& in) {
  using utf16 = utf::utf_traits<char16_t>;
  auto first = read_hex(in, 4);
  if (!first || !utf16::is_first_surrogate(*first) || !in.accept("\\u"))
    return first;
  return read_hex(in, 4).map([&](utf::code_point second) {
    return utf16::is_second_surrogate(second) ? utf16::combine_surrogate(*first, second) : *first;
  });
}

/// Reads what follows a backslash.
parsed<utf::code_point> read_escape(scanner& in) {
  const auto start = in.cursor();
  const auto letter = in.take_character();
  if (letter.empty())
    return error_at(start, "parsing.quote.expected.end");
  if (const auto index = escape_letters.find(letter); index != std::string_view::npos)
    return escape_meanings[index];
  if (letter == "x")
    return read_hex(in, 2);
  if (letter == "u")
    return read_utf16(in);
  if (letter == "U")
    return read_hex(in, 8);
  if (letter == "N")
    return refusal_at(start, "Unicode character names are not supported");
  return error_at(start, "parsing.quote.escape", {letter});
}

} // namespace

parsed<std::string> read_snbt_string(scanner& in) {
  const char quote = in.take(1).front();
  std::string content;
  while (true) {
    content += in.take_while([quote](char c) { return c != quote && c != '\\'; });
    if (in.accept(quote))
      return content;
    const auto escape_start = in.cursor();
    in.accept('\\');
    auto code = read_escape(in);
    if (!code)
      return error_of(code);
    if (!utf::is_valid_codepoint(*code))
      return error_at(escape_start, "snbt.parser.invalid_codepoint",
                      {fmt::format("U+{:08X}", *code)});
    utf::utf_traits<char>::encode(*code, std::back_inserter(content));
  }
}

} // namespace apiary::syntax
