#include "protocol/reader.hpp"

#include "protocol/unicode.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace apiary::protocol {
namespace {

bool is_namespace_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-' || c == '.';
}

bool is_identifier(std::string_view name) {
  const std::size_t colon = name.find(':');
  const bool has_namespace = colon != std::string_view::npos;
  return std::ranges::all_of(name.substr(0, has_namespace ? colon : 0), is_namespace_character)
         && std::ranges::all_of(name.substr(has_namespace ? colon + 1 : 0),
                                [](char c) { return is_namespace_character(c) || c == '/'; });
}

template <class Float>
Float require_finite(reader& in, Float value, std::string_view what) {
  if (std::isfinite(value))
    return value;
  in.refuse(fmt::format("{} is {}", what, std::isnan(value) ? "NaN" : "infinite"));
  return 0;
}

} // namespace

std::uint8_t reader::u8() {
  return static_cast<std::uint8_t>(big_endian(1));
}

std::uint16_t reader::u16() {
  return static_cast<std::uint16_t>(big_endian(2));
}

std::int32_t reader::i32() {
  return static_cast<std::int32_t>(big_endian(4));
}

std::int64_t reader::i64() {
  return static_cast<std::int64_t>(big_endian(8));
}

float reader::f32() {
  return std::bit_cast<float>(i32());
}

double reader::f64() {
  return std::bit_cast<double>(i64());
}

std::int32_t reader::varint() {
  return static_cast<std::int32_t>(variable_length(5));
}

std::int64_t reader::varlong() {
  return static_cast<std::int64_t>(variable_length(10));
}

float reader::finite_f32(std::string_view what) {
  return require_finite(*this, f32(), what);
}

double reader::finite_f64(std::string_view what) {
  return require_finite(*this, f64(), what);
}

std::int32_t reader::within(std::int32_t value, std::int32_t low, std::int32_t high,
                            std::string_view what) {
  if (value >= low && value <= high)
    return value;
  refuse(fmt::format("{} {} is not within {}..{}", what, value, low, high));
  return low;
}

std::size_t reader::count(std::size_t limit, std::string_view what) {
  const auto high = static_cast<std::int32_t>(std::min<std::size_t>(limit, INT32_MAX));
  const auto value = static_cast<std::size_t>(within(varint(), 0, high, what));
  if (value <= rest_.size())
    return value;
  refuse(fmt::format("{} {} passes the end", what, value));
  return 0;
}

byte_view reader::raw(std::size_t size) {
  if (size > rest_.size()) {
    refuse("it ends too early");
    return {};
  }
  const byte_view taken = rest_.first(size);
  rest_ = rest_.subspan(size);
  return taken;
}

std::string reader::string(std::size_t max_length) {
  const std::string_view content = chars_of(raw(count(max_length * 3, "string size")));
  const auto length = utf16_length(content);
  if (!length)
    refuse("a string is not UTF-8");
  else if (*length > max_length)
    refuse(fmt::format("a string has {} characters, over the limit of {}", *length, max_length));
  return ok() ? std::string{content} : std::string{};
}

std::string reader::identifier() {
  std::string name = string();
  if (is_identifier(name))
    return name;
  refuse("an identifier has illegal characters");
  return {};
}

uuid reader::unique_id() {
  return {big_endian(8), big_endian(8)};
}

block_pos reader::position() {
  const std::int64_t packed = i64();
  return {.x = static_cast<std::int32_t>(packed >> 38),
          .y = static_cast<std::int32_t>(packed << 52 >> 52),
          .z = static_cast<std::int32_t>(packed << 26 >> 38)};
}

vec3 reader::packed_vector() {
  std::uint64_t packed = u8();
  if (packed == 0)
    return {};
  packed |= big_endian(1) << 8U;
  packed |= big_endian(4) << 16U;
  std::uint64_t scale = packed & 3U;
  if ((packed & 4U) != 0)
    scale |= std::uint64_t{static_cast<std::uint32_t>(varint())} << 2U;
  const auto axis = [packed](unsigned shift) {
    return std::min(static_cast<double>(packed >> shift & 0x7FFFU), 32766.0) * 2 / 32766 - 1;
  };
  return vec3{axis(3), axis(18), axis(33)} * static_cast<double>(scale);
}

void reader::refuse(std::string cause) {
  if (!failure_)
    failure_ = error{std::move(cause)};
  rest_ = {};
}

result<> reader::finish() const {
  if (failure_)
    return tl::unexpected{*failure_};
  if (!rest_.empty())
    return fail("{} {} left over", rest_.size(), rest_.size() == 1 ? "byte is" : "bytes are");
  return {};
}

std::uint64_t reader::big_endian(std::size_t size) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : raw(size))
    value = value << 8U | byte;
  return value;
}

std::uint64_t reader::variable_length(unsigned max_bytes) {
  std::uint64_t value = 0;
  for (unsigned i = 0; i < max_bytes; ++i) {
    const std::uint64_t byte = u8();
    value |= (byte & 0x7FU) << (7 * i);
    if (byte < 0x80)
      return ok() ? value : 0;
  }
  refuse(fmt::format("a varint has more than {} bytes", max_bytes));
  return 0;
}

} // namespace apiary::protocol
