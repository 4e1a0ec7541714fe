#pragma once

#include "protocol/bytes.hpp"
#include "protocol/geometry.hpp"
#include "protocol/uuid.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace apiary::protocol {

/// How many bytes `value` takes as a varint.
constexpr std::size_t varint_size(std::uint64_t value) {
  return (static_cast<std::size_t>(std::bit_width(value | 1U)) + 6) / 7;
}

/// Appends the protocol's types to bytes that the caller owns.
class writer {
public:
  explicit writer(bytes& output) : output_{&output} {}

  void u8(std::uint8_t value) { output_->push_back(value); }
  void i8(std::int8_t value) { u8(static_cast<std::uint8_t>(value)); }
  void u16(std::uint16_t value);
  void i16(std::int16_t value) { u16(static_cast<std::uint16_t>(value)); }
  void i32(std::int32_t value);
  void i64(std::int64_t value) { u64(static_cast<std::uint64_t>(value)); }
  void u64(std::uint64_t value);
  void f32(float value) { i32(std::bit_cast<std::int32_t>(value)); }
  void f64(double value) { u64(std::bit_cast<std::uint64_t>(value)); }
  void boolean(bool value) { u8(value ? 1 : 0); }
  /// One byte, with the first flag in its lowest bit.
  void flags(std::initializer_list<bool> values);
  void varint(std::int32_t value) { varlong(static_cast<std::uint32_t>(value)); }
  void varlong(std::int64_t value);
  /// A length, as a varint.
  void count(std::size_t value) { varint(static_cast<std::int32_t>(value)); }

  template <class Enum>
  void enumerator(Enum value) {
    varint(static_cast<std::int32_t>(value));
  }

  void raw(byte_view content);
  void byte_array(byte_view content);
  /// Bytes that are not UTF-8 become U+FFFD.
  void string(std::string_view content);
  void unique_id(const uuid& id);
  void position(block_pos pos);
  void vector(vec3 value);
  /// The short form of velocities: 15 bits an axis and a common scale.
  void packed_vector(vec3 value);
  /// Bit 0 is the lowest bit of the first word.
  void bit_set(std::span<const std::uint64_t> words);

private:
  bytes* output_;
};

} // namespace apiary::protocol
