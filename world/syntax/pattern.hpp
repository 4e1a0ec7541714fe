#pragma once

#include "protocol/result.hpp"
#include "world/syntax/argument_type.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace apiary::syntax {

/// The `-> execute`, `[-> execute]` or `->` at the end of a pattern.
struct pattern_arrow {
  /// The command whose children come next. Empty for any command.
  std::string target;
  bool optional = false;
};

/// One word of a usage pattern.
struct pattern_step {
  /// The alternative literals, or the argument's one name.
  std::vector<std::string> names;
  /// Empty for literals.
  std::optional<argument_type> type;
  /// Whether the command may end just before this step.
  bool optional = false;
  /// Only the last step can have one.
  std::optional<pattern_arrow> arrow;
};

/// Whether `name` can be a literal or an argument's name.
bool is_valid_name(std::string_view name);

/// Splits a pattern such as `tick step [<time:time(1)>]` into its steps.
result<std::vector<pattern_step>> parse_pattern(std::string_view pattern);

} // namespace apiary::syntax
