#include "world/syntax/number_range.hpp"

#include <type_traits>

namespace apiary::syntax {
namespace {

template <class Number>
parsed<std::optional<double>> read_range_end(scanner& in, std::size_t range_start) {
  const auto digits = in.take_while([&in](char c) {
    return is_digit(c) || c == '-' || (c == '.' && !in.rest().starts_with(".."));
  });
  if (digits.empty())
    return std::nullopt;
  scanner number_in{digits};
  const auto number = number_in.read_number<Number>();
  if (!number)
    return error_at(range_start,
                    std::is_integral_v<Number> ? "parsing.int.invalid" : "parsing.double.invalid",
                    {digits});
  return *number;
}

template <class Number>
parsed<number_range> read_range(scanner& in, bool may_wrap) {
  const auto start = in.cursor();
  auto min = read_range_end<Number>(in, start);
  if (!min)
    return error_of(min);
  auto max = in.accept("..") ? read_range_end<Number>(in, start) : min;
  if (!max)
    return error_of(max);
  const number_range range{*min, *max};
  if (!range.min && !range.max)
    return error_at(start, "argument.range.empty");
  if (!may_wrap && range.min && range.max && *range.min > *range.max)
    return error_at(start, "argument.range.swapped");
  return range;
}

} // namespace

parsed<number_range> read_int_range(scanner& in) {
  return read_range<std::int32_t>(in, false);
}

parsed<number_range> read_float_range(scanner& in) {
  return read_range<double>(in, false);
}

parsed<number_range> read_angle_range(scanner& in) {
  return read_range<double>(in, true);
}

} // namespace apiary::syntax
