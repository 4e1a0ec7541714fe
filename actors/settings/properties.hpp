#pragma once

#include "protocol/result.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace apiary {

struct property {
  std::string key;
  std::string value;
  /// Where it was written, for messages: `run/server.properties:12` or `--set`.
  std::string place;
};

/// Reads Java's properties format from the bytes of a file, in the order written, as UTF-8.
result<std::vector<property>> parse_properties(std::string_view content,
                                               std::string_view file_name);

/// Reads the `KEY=VALUE` of `--set`. The shell has done the quoting, so there are no escapes.
result<property> parse_override(std::string_view assignment);

} // namespace apiary
