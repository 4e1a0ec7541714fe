#include "world/syntax/syntax_error.hpp"

#include "world/syntax/scanner.hpp"

#include <algorithm>

namespace apiary::syntax {
namespace {

constexpr std::size_t characters_before_cursor = 10;

/// As much as can be typed into the chat. A longer line comes from a script.
constexpr std::size_t characters_after_cursor = 256;

std::string_view last_characters(std::string_view words, std::size_t count) {
  auto start = words.size();
  while (start > 0 && count > 0)
    if (!continues_character(words[--start]))
      --count;
  return words.substr(start);
}

std::string_view first_characters(std::string_view words, std::size_t count) {
  scanner in{words};
  for (; count > 0 && !in.at_end(); --count)
    in.take_character();
  return in.since(0);
}

} // namespace

tl::unexpected<syntax_error> error_at(std::size_t cursor, std::string_view key,
                                      std::initializer_list<std::string_view> arguments) {
  auto message = text::translate(key);
  for (const auto argument : arguments)
    message.arguments.push_back(text::literal(argument));
  return tl::unexpected{syntax_error{std::move(message), cursor}};
}

tl::unexpected<syntax_error> refusal_at(std::size_t cursor, std::string_view reason) {
  return error_at(cursor, "command.exception", {reason});
}

std::array<text, 2> describe(const syntax_error& error, std::string_view line) {
  const auto cursor = std::min(error.cursor, line.size());
  const auto before = last_characters(line.substr(0, cursor), characters_before_cursor);
  const auto after = first_characters(line.substr(cursor), characters_after_cursor);

  auto context = text::literal(before.size() < cursor ? "..." : "").with_color("gray");
  context.content += before;
  if (!after.empty())
    context.children.push_back(text::literal(after).with_color("red").with_underline());
  if (cursor + after.size() < line.size())
    context.children.push_back(text::literal("..."));
  context.children.push_back(
      text::translate("command.context.here").with_color("red").with_italic());
  return {error.message.with_color("red"), std::move(context)};
}

} // namespace apiary::syntax
