#include "protocol/unicode.hpp"

#include <boost/nowide/utf/utf.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <iterator>

namespace apiary::protocol {
namespace {

namespace utf = boost::nowide::utf;

constexpr utf::code_point replacement = 0xFFFD;

/// Removes one character from the front, or one code unit if no valid character starts there.
template <class Char>
std::optional<utf::code_point> take_character(std::basic_string_view<Char>& rest) {
  const Char* next = rest.data();
  const utf::code_point point = utf::utf_traits<Char>::decode(next, rest.data() + rest.size());
  const bool valid = point != utf::illegal && point != utf::incomplete;
  rest.remove_prefix(valid ? static_cast<std::size_t>(next - rest.data()) : 1);
  return valid ? std::optional{point} : std::nullopt;
}

template <class Char>
std::string to_valid_utf8(std::basic_string_view<Char> content) {
  std::string out;
  out.reserve(content.size());
  while (!content.empty())
    utf::utf_traits<char>::encode(take_character(content).value_or(replacement),
                                  std::back_inserter(out));
  return out;
}

void append_modified(bytes& out, char16_t unit) {
  if (unit != 0 && unit < 0x80) {
    out.push_back(unit);
    return;
  }
  if (unit < 0x800) {
    out.push_back(0xC0 | unit >> 6);
  } else {
    out.push_back(0xE0 | unit >> 12);
    out.push_back(0x80 | (unit >> 6 & 0x3F));
  }
  out.push_back(0x80 | (unit & 0x3F));
}

} // namespace

std::optional<std::size_t> utf16_length(std::string_view utf8) {
  std::size_t length = 0;
  while (!utf8.empty()) {
    const auto point = take_character(utf8);
    if (!point)
      return std::nullopt;
    length += utf::utf_traits<char16_t>::width(*point);
  }
  return length;
}

std::string repair_utf8(std::string_view content) {
  return to_valid_utf8(content);
}

bytes to_modified_utf8(std::string_view utf8, std::size_t max_size) {
  bytes out;
  while (!utf8.empty()) {
    const std::size_t size_before = out.size();
    std::u16string units;
    utf::utf_traits<char16_t>::encode(take_character(utf8).value_or(replacement),
                                      std::back_inserter(units));
    for (const char16_t unit : units)
      append_modified(out, unit);
    if (out.size() > max_size) {
      out.resize(size_before);
      break;
    }
  }
  return out;
}

std::optional<std::string> from_modified_utf8(byte_view encoded) {
  std::u16string units;
  while (!encoded.empty()) {
    // A lead byte starts with as many ones as its sequence has bytes, except that ASCII has none.
    const int ones = std::countl_one(encoded[0]);
    const std::size_t size = std::max(ones, 1);
    if (ones == 1 || ones > 3 || size > encoded.size())
      return std::nullopt;
    int unit = encoded[0] & (0x7F >> ones);
    for (const std::uint8_t trail : encoded.subspan(1, size - 1)) {
      if (std::countl_one(trail) != 1)
        return std::nullopt;
      unit = unit << 6 | (trail & 0x3F);
    }
    units.push_back(static_cast<char16_t>(unit));
    encoded = encoded.subspan(size);
  }
  return to_valid_utf8<char16_t>(units);
}

std::string json_string(std::string_view utf8) {
  std::string out = "\"";
  for (const char c : repair_utf8(utf8)) {
    if (c == '"' || c == '\\')
      out += {'\\', c};
    else if (static_cast<unsigned char>(c) < ' ')
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    else
      out += c;
  }
  return out + '"';
}

} // namespace apiary::protocol
