#include "world/data/json.hpp"

#include <boost/json/parser.hpp>

#include <algorithm>

namespace apiary {

result<boost::json::object> parse_json_object(std::string_view text, std::string_view file) {
  text = without_byte_order_mark(text);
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
