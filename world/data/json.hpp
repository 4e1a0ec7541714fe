#pragma once

#include "protocol/result.hpp"

#include <boost/json/value.hpp>

#include <string_view>

namespace apiary {

/// Parses a file whose root is an object. Errors start with `file`, and give the line.
result<boost::json::object> parse_json_object(std::string_view text, std::string_view file);

} // namespace apiary
