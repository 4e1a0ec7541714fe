#pragma once

// The two kinds of sub-command that any part of the game may add to `execute`.

#include "world/command/command_set.hpp"

namespace apiary {

/// How a test has come out: true or false, or a count that is true unless it is zero.
struct verdict_of_test {
  std::int32_t count = 0;
  bool is_counted = false;

  static verdict_of_test of(bool holds) { return {holds ? 1 : 0}; }
  static verdict_of_test counted(std::size_t matches) { return {as_result(matches), true}; }
};

/// Adds `execute if|unless ARGUMENTS`.
void define_condition(command_set& commands, std::string_view arguments,
                      std::function<outcome<verdict_of_test>(const command_context&)> test);

/// Is given the line's result or its success, whichever the line asks for. Like a handler, it is
/// run again if it lacks something. Its context has another line than the one that made it.
using value_sink = std::function<void(const command_context&, std::int32_t value)>;

/// Adds `execute store result|success ARGUMENTS`.
void define_store(command_set& commands, std::string_view arguments,
                  std::function<outcome<value_sink>(const command_context&)> prepare);

} // namespace apiary
