#include "protocol/text.hpp"

#include <charconv>
#include <span>
#include <utility>

namespace apiary {
namespace {

/// Nested fallbacks can repeat their arguments, so a short text could expand without bound.
constexpr std::size_t max_substituted_bytes = std::size_t{1} << 18U;

/// Fills in a pattern. One that is malformed, lacks an argument or grows too long gives nothing.
std::optional<std::string> substitute(std::string_view pattern,
                                      std::span<const std::string> arguments) {
  std::string out;
  std::size_t next_argument = 0;
  for (std::size_t at = pattern.find('%'); at != std::string_view::npos; at = pattern.find('%')) {
    out += pattern.substr(0, at);
    pattern.remove_prefix(at + 1);
    if (pattern.starts_with('%')) {
      out += '%';
      pattern.remove_prefix(1);
      continue;
    }
    std::size_t number = 0;
    const char* digits_end = std::from_chars(pattern.begin(), pattern.end(), number).ptr;
    const bool numbered = digits_end != pattern.begin();
    const std::string_view ending = numbered ? "$s" : "s";
    const std::size_t index = numbered ? number - 1 : next_argument++;
    pattern = {digits_end, pattern.end()};
    if (!pattern.starts_with(ending) || index >= arguments.size())
      return std::nullopt;
    out += arguments[index];
    if (out.size() > max_substituted_bytes)
      return std::nullopt;
    pattern.remove_prefix(ending.size());
  }
  return out += pattern;
}

std::string own_words(const text& message, const translation_lookup& lookup) {
  if (!message.translated)
    return message.content;
  std::string_view pattern = lookup ? lookup(message.content) : "";
  if (pattern.empty()) {
    if (!message.fallback)
      return message.content;
    pattern = *message.fallback;
  }
  std::vector<std::string> arguments;
  arguments.reserve(message.arguments.size());
  for (const text& argument : message.arguments)
    arguments.push_back(to_plain(argument, lookup));
  return substitute(pattern, arguments).value_or(std::string{pattern});
}

} // namespace

text text::literal(std::string_view words) {
  return {.content = std::string{words}};
}

text text::translate(std::string_view key, std::vector<text> arguments) {
  return {.content = std::string{key}, .translated = true, .arguments = std::move(arguments)};
}

text text::with_color(std::string_view name) const {
  text styled = *this;
  styled.color = name;
  return styled;
}

text text::with_italic(bool on) const {
  text styled = *this;
  styled.italic = on;
  return styled;
}

text text::with_underline(bool on) const {
  text styled = *this;
  styled.underlined = on;
  return styled;
}

text text::append(text child) const {
  text longer = *this;
  longer.children.push_back(std::move(child));
  return longer;
}

std::string to_plain(const text& message, const translation_lookup& lookup) {
  std::string out = own_words(message, lookup);
  for (const text& child : message.children)
    out += to_plain(child, lookup);
  return out;
}

} // namespace apiary
