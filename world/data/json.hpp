#pragma once

#include "protocol/result.hpp"

#include <boost/json/value.hpp>

#include <string_view>

namespace apiary {

/// Editors on Windows put one in front of UTF-8.
constexpr std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

/// Parses a file whose root is an object. Errors start with `file`, and give the line.
result<boost::json::object> parse_json_object(std::string_view text, std::string_view file);

} // namespace apiary
