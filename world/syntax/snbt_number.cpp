#include "world/syntax/snbt_number.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

namespace apiary::syntax {
namespace {

constexpr bool is_digit_in(int base, char c) {
  return is_digit(c) ? c - '0' < base : base == 16 && c >= 'a' && c <= 'f';
}

std::optional<int> bits_of_suffix(char suffix) {
  const auto index = std::string_view{"bsil"}.find(suffix);
  return index == std::string_view::npos ? std::nullopt : std::optional{8 << index};
}

nbt::value integer_of_width(std::uint64_t pattern, int bits) {
  switch (bits) {
  case 8:
    return {static_cast<std::int8_t>(pattern)};
  case 16:
    return {static_cast<std::int16_t>(pattern)};
  case 32:
    return {static_cast<std::int32_t>(pattern)};
  default:
    return {static_cast<std::int64_t>(pattern)};
  }
}

/// Takes one number apart. Every error points at the number's start.
class numeral {
public:
  numeral(std::string_view written, std::size_t start)
      : written_(written), lowered_(written), start_(start) {
    std::ranges::transform(lowered_, lowered_.begin(), to_lower);
  }

  parsed<nbt::value> read(int default_bits) const {
    scanner in{lowered_};
    const bool negative = in.accept('-');
    if (!negative)
      in.accept('+');
    // `0b` alone is the byte zero.
    const int base = in.accept("0x") ? 16 : in.rest() != "0b" && in.accept("0b") ? 2 : 10;
    if (!underscores_are_inside_digits(in.rest(), base))
      return failure("snbt.parser.undescore_not_allowed"); // Spelt so in the game.
    if (base == 10 && in.rest().find_first_of(".efd") != std::string_view::npos)
      return read_floating(in.rest(), negative);
    return read_integer(in, negative, base, default_bits);
  }

private:
  static bool underscores_are_inside_digits(std::string_view body, int base) {
    const auto is_inner = [base](char c) { return c == '_' || is_digit_in(base, c); };
    for (auto at = body.find('_'); at != std::string_view::npos; at = body.find('_', at + 1))
      if (at == 0 || at + 1 == body.size() || !is_inner(body[at - 1]) || !is_inner(body[at + 1]))
        return false;
    return true;
  }

  static std::string without_underscores(std::string_view digits) {
    std::string plain{digits};
    std::erase(plain, '_');
    return plain;
  }

  parsed<nbt::value> read_floating(std::string_view body, bool negative) const {
    const bool single = body.ends_with('f');
    if (single || body.ends_with('d'))
      body.remove_suffix(1);
    // The check also keeps "inf" and "nan" from `from_chars`.
    if (body.empty() || !(is_digit(body.front()) || body.front() == '.'))
      return failure("snbt.parser.expected_decimal_numeral");
    const auto digits = (negative ? "-" : "") + without_underscores(body);
    return single ? convert<float>(digits) : convert<double>(digits);
  }

  template <class Floating>
  parsed<nbt::value> convert(std::string_view digits) const {
    Floating number{};
    const auto [end, problem] = std::from_chars(digits.begin(), digits.end(), number);
    if (end != digits.end())
      return failure("snbt.parser.invalid_unquoted_start");
    if (problem == std::errc{})
      return nbt::value{number};
    // Out of range, which is also said of a number that is merely too close to zero.
    long double wide = 0;
    if (std::from_chars(digits.begin(), digits.end(), wide).ec == std::errc{} && wide < 1
        && wide > -1)
      return nbt::value{static_cast<Floating>(wide)};
    return failure("snbt.parser.infinity_not_allowed");
  }

  parsed<nbt::value> read_integer(scanner& in, bool negative, int base, int default_bits) const {
    const auto digits = without_underscores(
        in.take_while([base](char c) { return c == '_' || is_digit_in(base, c); }));
    if (digits.empty())
      return failure(base == 16  ? "snbt.parser.expected_hex_numeral"
                     : base == 2 ? "snbt.parser.expected_binary_numeral"
                                 : "snbt.parser.expected_decimal_numeral");
    if (base == 10 && digits.size() > 1 && digits.front() == '0')
      return failure("snbt.parser.leading_zero_not_allowed");

    // Decimal numbers are signed and the others unsigned, unless `s` or `u` precedes the type.
    bool is_signed = base == 10;
    if (in.rest().size() == 2 && (in.peek() == 's' || in.peek() == 'u'))
      is_signed = in.take(1) == "s";
    const auto bits = in.at_end() ? default_bits : bits_of_suffix(in.take(1).front());
    if (!bits || !in.at_end())
      return failure("snbt.parser.invalid_unquoted_start");
    if (negative && !is_signed)
      return failure("snbt.parser.expected_non_negative_number");

    const auto all_ones = std::numeric_limits<std::uint64_t>::max() >> (64 - *bits);
    const auto largest = is_signed ? all_ones / 2 + (negative ? 1 : 0) : all_ones;
    std::uint64_t magnitude = 0;
    const auto problem =
        std::from_chars(digits.data(), digits.data() + digits.size(), magnitude, base).ec;
    if (problem != std::errc{} || magnitude > largest)
      return error_at(start_, "snbt.parser.number_parse_failure", {written_});
    return integer_of_width(negative ? 0 - magnitude : magnitude, *bits);
  }

  tl::unexpected<syntax_error> failure(std::string_view key) const { return error_at(start_, key); }

  std::string_view written_;
  std::string lowered_;
  std::size_t start_;
};

} // namespace

parsed<nbt::value> read_snbt_number(scanner& in, int default_bits) {
  const auto start = in.cursor();
  return numeral{in.take_word(), start}.read(default_bits);
}

} // namespace apiary::syntax
