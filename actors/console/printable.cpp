#include "actors/console/printable.hpp"

#include "protocol/unicode.hpp"

#include <boost/nowide/utf/utf.hpp>
#include <fmt/format.h>

#include <iterator>

namespace apiary {
namespace {

using utf8 = boost::nowide::utf::utf_traits<char>;

bool is_harmful(char32_t c) {
  const bool is_control = (c < 0x20 && c != '\t') || (c >= 0x7F && c <= 0x9F);
  const bool breaks_or_reorders_line = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return is_control || breaks_or_reorders_line;
}

} // namespace

std::string make_printable(std::string_view text) {
  const auto valid = protocol::repair_utf8(text);
  std::string printable;
  for (auto next = valid.begin(); next != valid.end();) {
    if (const auto character = utf8::decode_valid(next); is_harmful(character))
      printable += fmt::format("\\u{:04x}", character);
    else
      utf8::encode(character, std::back_inserter(printable));
  }
  return printable;
}

} // namespace apiary
