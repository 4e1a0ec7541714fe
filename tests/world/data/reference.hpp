#pragma once

// Reads Mojang's reports and the other reference files.

#include "tests/support/test_data.hpp"
#include "world/data/json.hpp"
#include "world/data/names.hpp"

#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace apiary::test {

using name_list = std::vector<std::string_view>;

/// Empty if the test is to be skipped.
inline std::optional<boost::json::value> read_reference(std::string_view relative_path) {
  const auto path = find_test_data(relative_path);
  if (!path)
    return std::nullopt;
  std::ostringstream text;
  text << std::ifstream{*path}.rdbuf();
  return parse_json_object(text.view(), relative_path).value();
}

inline std::string_view text_of(const boost::json::value& json) {
  return json.as_string();
}

inline float float_of(const boost::json::value& json) {
  return static_cast<float>(json.to_number<double>());
}

/// Turns a report's {name: {"protocol_id": id}} into names by id, without "minecraft:".
inline name_list names_by_id(const boost::json::value& entries) {
  name_list names(entries.as_object().size());
  for (const auto& entry : entries.as_object())
    names.at(entry.value().at("protocol_id").as_int64()) = short_name(entry.key());
  return names;
}

inline name_list short_names(std::span<const std::string_view> names) {
  name_list shortened(names.size());
  std::ranges::transform(names, shortened.begin(), short_name);
  return shortened;
}

} // namespace apiary::test
