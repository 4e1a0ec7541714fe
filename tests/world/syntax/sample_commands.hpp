#pragma once

#include "world/syntax/tree.hpp"

#include <doctest/doctest.h>

#include <string>
#include <string_view>

namespace apiary::syntax::test {

inline constexpr int console_level = 4;

/// Some of vanilla's commands, in full. A form's id is the index of its pattern.
const tree& sample_commands();

/// The pattern of the sample form that `line` fits.
std::string matched_pattern(std::string_view line, int permission_level = console_level);

/// A tree of one pattern.
tree tree_of(std::string_view pattern);

/// The English words of a message. The test fails if the game lacks its key.
std::string in_english(const text& message);

/// `key@cursor` for a line that is refused, else "accepted". The test fails unless the key has an
/// English text that takes just the arguments which the error gives.
std::string refusal(const tree& commands, std::string_view line,
                    int permission_level = console_level);

/// Parses the line `x <written>`, whose one argument has this type. So cursors start at 2.
parsed<parsed_command> parse_as(std::string_view type, std::string_view written);

std::string refusal_as(std::string_view type, std::string_view written);
std::string message_as(std::string_view type, std::string_view written);

template <class T>
T value_as(std::string_view type, std::string_view written) {
  const auto command = parse_as(type, written);
  REQUIRE_MESSAGE(command, written, ": ", in_english(command.error().message));
  return command->get<T>("value");
}

} // namespace apiary::syntax::test
