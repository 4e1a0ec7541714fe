// The wire forms of text. Both have the same shape, so JSON is printed from the NBT.

#include "protocol/text.hpp"
#include "protocol/unicode.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <type_traits>
#include <utility>

namespace apiary {
namespace {

struct style_flag {
  std::string_view key;
  std::optional<bool> text::* member;
};

constexpr std::array<style_flag, 5> style_flags{{{"bold", &text::bold},
                                                 {"italic", &text::italic},
                                                 {"underlined", &text::underlined},
                                                 {"strikethrough", &text::strikethrough},
                                                 {"obfuscated", &text::obfuscated}}};

constexpr std::array<std::string_view, 16> color_names{
    "black", "dark_blue",    "dark_green", "dark_aqua", "dark_red", "dark_purple",
    "gold",  "gray",         "dark_gray",  "blue",      "green",    "aqua",
    "red",   "light_purple", "yellow",     "white"};

bool is_color(std::string_view name) {
  if (name.starts_with('#'))
    return name.size() == 7
           && name.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
  return std::ranges::find(color_names, name) != color_names.end();
}

void add_field(nbt::compound& fields, std::string_view key, nbt::value content) {
  fields.push_back({std::string{key}, std::move(content)});
}

void add_list(nbt::compound& fields, std::string_view key, std::span<const text> parts) {
  // A client refuses an empty list of children.
  if (parts.empty())
    return;
  nbt::list elements;
  for (const text& part : parts)
    elements.push_back(to_nbt(part));
  add_field(fields, key, {std::move(elements)});
}

/// Prints the kinds of value that `to_nbt` makes.
std::string json_of(const nbt::value& source) {
  if (const auto* words = source.as<std::string>())
    return protocol::json_string(*words);
  if (const auto* flag = source.as<std::int8_t>())
    return *flag != 0 ? "true" : "false";
  std::vector<std::string> parts;
  if (const auto* elements = source.as<nbt::list>()) {
    for (const nbt::value& element : *elements)
      parts.push_back(json_of(element));
    return fmt::format("[{}]", fmt::join(parts, ","));
  }
  for (const auto& [key, content] : std::get<nbt::compound>(source.data))
    parts.push_back(fmt::format("\"{}\":{}", key, json_of(content)));
  return fmt::format("{{{}}}", fmt::join(parts, ","));
}

/// An argument may also be a bare number.
result<text> argument_from_nbt(const nbt::value& source) {
  return std::visit(
      [&source]<class T>(const T& content) -> result<text> {
        if constexpr (std::is_arithmetic_v<T>)
          return text::literal(fmt::to_string(content));
        else
          return text_from_nbt(source);
      },
      source.data);
}

result<> read_parts(std::span<const nbt::value> elements, std::vector<text>& parts,
                    result<text> (*read_part)(const nbt::value&)) {
  for (const nbt::value& element : elements) {
    auto part = read_part(element);
    if (!part)
      return tl::unexpected{part.error()};
    parts.push_back(std::move(*part));
  }
  return {};
}

result<> read_field(const nbt::field& field, text& out) {
  const auto& [key, content] = field;
  const auto* words = content.as<std::string>();
  const auto* elements = content.as<nbt::list>();
  const auto malformed = [&field] { return fail("a text has a malformed \"{}\"", field.name); };
  if (key == "color") {
    if (words == nullptr || !is_color(*words))
      return malformed();
    out.color = *words;
  } else if (key == "extra") {
    if (elements == nullptr || elements->empty())
      return malformed();
    return read_parts(*elements, out.children, text_from_nbt);
  } else if (key == "with" && out.translated) {
    if (elements == nullptr)
      return malformed();
    return read_parts(*elements, out.arguments, argument_from_nbt);
  } else if (const auto* flag = std::ranges::find(style_flags, key, &style_flag::key);
             flag != style_flags.end()) {
    const auto* on = content.as<std::int8_t>();
    if (on == nullptr)
      return malformed();
    out.*flag->member = *on != 0;
  }
  return {};
}

result<text> from_compound(const nbt::value& source) {
  const nbt::value* literal = source.find("text");
  const nbt::value* content = literal != nullptr ? literal : source.find("translate");
  if (content == nullptr || content->as<std::string>() == nullptr)
    return fail("a text is neither literal nor translated");
  text out{.content = *content->as<std::string>(), .translated = literal == nullptr};
  for (const nbt::field& field : std::get<nbt::compound>(source.data))
    if (const auto read = read_field(field, out); !read)
      return tl::unexpected{read.error()};
  return out;
}

/// In a list, the first element is the parent of the others.
result<text> from_list(std::span<const nbt::value> elements) {
  if (elements.empty())
    return fail("a text is an empty list");
  auto parent = text_from_nbt(elements.front());
  if (parent)
    if (const auto read = read_parts(elements.subspan(1), parent->children, text_from_nbt); !read)
      return tl::unexpected{read.error()};
  return parent;
}

} // namespace

nbt::value to_nbt(const text& message) {
  nbt::compound fields;
  add_field(fields, message.translated ? "translate" : "text", {message.content});
  add_list(fields, "with", message.arguments);
  // A client disconnects on a color that it does not know, which no message is worth.
  if (is_color(message.color))
    add_field(fields, "color", {message.color});
  for (const auto& [key, member] : style_flags)
    if (const std::optional<bool> on = message.*member)
      add_field(fields, key, {static_cast<std::int8_t>(*on)});
  add_list(fields, "extra", message.children);
  return {std::move(fields)};
}

std::string to_json(const text& message) {
  return json_of(to_nbt(message));
}

result<text> text_from_nbt(const nbt::value& source) {
  if (const auto* words = source.as<std::string>())
    return text::literal(*words);
  if (const auto* elements = source.as<nbt::list>())
    return from_list(*elements);
  return from_compound(source);
}

} // namespace apiary
