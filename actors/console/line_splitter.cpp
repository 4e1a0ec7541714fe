#include "actors/console/line_splitter.hpp"

#include "protocol/unicode.hpp"

#include <absl/strings/ascii.h>

#include <utility>

namespace apiary {
namespace {

/// Room for the longest line in characters of three bytes, and for blanks around it.
constexpr std::size_t max_buffered_bytes = 4 * line_splitter::max_line_characters;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

} // namespace

std::vector<result<std::string>> line_splitter::feed(std::string_view input) {
  std::vector<result<std::string>> lines;
  for (const char byte : input) {
    if (byte == '\n') {
      if (auto line = take_line(); !line || !line->empty())
        lines.push_back(std::move(line));
    } else if (unfinished_.size() < max_buffered_bytes) {
      unfinished_ += byte;
    } else {
      has_overflowed_ = true;
    }
  }
  return lines;
}

result<std::string> line_splitter::take_line() {
  auto line = protocol::repair_utf8(std::exchange(unfinished_, {}));
  // A script saved on Windows may start with one.
  if (line.starts_with(byte_order_mark))
    line.erase(0, byte_order_mark.size());
  absl::StripAsciiWhitespace(&line);
  if (std::exchange(has_overflowed_, false) || protocol::utf16_length(line) > max_line_characters)
    return fail("Ignored a console line of more than {} characters", max_line_characters);
  return line;
}

} // namespace apiary
