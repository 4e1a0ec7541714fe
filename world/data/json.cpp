#include "world/data/json.hpp"

#include <boost/json/parser.hpp>

#include <algorithm>

namespace apiary {

result<boost::json::object> parse_json_object(std::string_view text, std::string_view file) {
  // Editors on Windows put this in front of UTF-8.
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark))
    text.remove_prefix(byte_order_mark.size());

  boost::json::parser parser;
  boost::json::error_code problem;
  const auto parsed = text.substr(0, parser.write(text.data(), text.size(), problem));
  if (problem)
    return fail("{}: bad JSON on line {}: {}", file, std::ranges::count(parsed, '\n') + 1,
                problem.message());
  auto root = parser.release();
  if (!root.is_object())
    return fail("{}: expected a JSON object", file);
  return std::move(root.get_object());
}

} // namespace apiary
