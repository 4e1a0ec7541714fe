#pragma once

#include "world/syntax/tree.hpp"

#include <memory>

namespace apiary::syntax {

struct function_line {
  /// Where it starts in the file, from 1.
  std::size_t number = 0;
  /// Joined and trimmed, and without a macro's `$`.
  std::string source;
  /// Null for a macro line, until it is instantiated.
  std::shared_ptr<const parsed_command> command;
};

/// The content of an `.mcfunction` file.
struct parsed_function {
  std::vector<function_line> lines;
  /// The names that its macro lines use, each once. If there are none, the lines can run as they
  /// are.
  std::vector<std::string> parameters;
  int permission_level = 0;

  /// The lines, each with its command. `arguments` is null if the call gave none, and `name` is
  /// for errors.
  tl::expected<std::vector<function_line>, text>
  instantiate(const nbt::compound* arguments, const tree& commands, std::string_view name) const;
};

/// An error starts with "line N: ".
result<parsed_function> parse_function(std::string_view source, const tree& commands,
                                       int permission_level);

} // namespace apiary::syntax
