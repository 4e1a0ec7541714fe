#pragma once

#include "protocol/bytes.hpp"
#include "protocol/geometry.hpp"
#include "protocol/result.hpp"
#include "protocol/uuid.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace apiary::protocol {

/// In UTF-16 units, as all of the protocol's string limits are.
inline constexpr std::size_t max_string_length = 32767;

/// Reads the protocol's types from untrusted bytes.
///
/// The first failure sticks: from then on nothing is left to read and every call gives zero or
/// an empty value. So a decoder reads all of its fields and checks once, with `finish`.
class reader {
public:
  explicit reader(byte_view input) : rest_{input} {}

  std::uint8_t u8();
  std::int8_t i8() { return static_cast<std::int8_t>(u8()); }
  std::uint16_t u16();
  std::int16_t i16() { return static_cast<std::int16_t>(u16()); }
  std::int32_t i32();
  std::int64_t i64();
  float f32();
  double f64();
  bool boolean() { return u8() != 0; }
  std::int32_t varint();
  std::int64_t varlong();

  /// Like `f32` and `f64`, but NaN and the infinities fail.
  float finite_f32(std::string_view what);
  double finite_f64(std::string_view what);

  /// `value` if it is within `low..high`. Otherwise fails, naming `what`, and gives `low`.
  std::int32_t within(std::int32_t value, std::int32_t low, std::int32_t high,
                      std::string_view what);

  /// A varint that numbers one of the enumerators up to `last`.
  template <class Enum>
  Enum enumerator(Enum last, std::string_view what) {
    return static_cast<Enum>(within(varint(), 0, static_cast<std::int32_t>(last), what));
  }

  /// The varint length of something whose elements take at least a byte each. It is checked
  /// against what is left, so it is safe to allocate for.
  std::size_t count(std::size_t limit, std::string_view what);

  byte_view raw(std::size_t size);
  byte_view byte_array(std::size_t limit) { return raw(count(limit, "byte array length")); }
  std::string string(std::size_t max_length = max_string_length);
  /// A string of the form `namespace:path` or `path`.
  std::string identifier();
  uuid unique_id();
  block_pos position();
  vec3 packed_vector();

  /// What has not been read yet.
  [[nodiscard]] byte_view rest() const { return rest_; }
  [[nodiscard]] bool ok() const { return !failure_; }

  /// Fails with this cause, unless there is an earlier one.
  void refuse(std::string cause);

  /// The first failure. Bytes that are left over are one too.
  [[nodiscard]] result<> finish() const;

private:
  std::uint64_t big_endian(std::size_t size);
  std::uint64_t variable_length(unsigned max_bytes);

  byte_view rest_;
  std::optional<error> failure_;
};

} // namespace apiary::protocol
