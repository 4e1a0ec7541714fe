// The wire forms of text. Both have the same shape, so JSON is printed from the NBT.

#include "protocol/text.hpp"
#include "protocol/text_rules.hpp"
#include "protocol/unicode.hpp"

#include <span>
#include <utility>

namespace apiary {
namespace {

using namespace text_rules;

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

nbt::compound click_fields(const click_event& click) {
  const auto& [action, value_key] = click_forms.at(static_cast<std::size_t>(click.action));
  nbt::compound fields;
  add_field(fields, "action", {std::string{action}});
  if (click.action == click_event::kind::change_page)
    add_field(fields, value_key, {page_number(click.value)});
  else
    add_field(fields, value_key, {click.value});
  return fields;
}

void add_events(nbt::compound& fields, const text& message) {
  if (message.clicks.insertion)
    add_field(fields, "insertion", {*message.clicks.insertion});
  if (message.clicks.event && is_valid(*message.clicks.event))
    add_field(fields, "click_event", {click_fields(*message.clicks.event)});
  if (!message.hover.empty())
    add_field(fields, "hover_event",
              {nbt::compound{{"action", {std::string{"show_text"}}},
                             {"value", to_nbt(message.hover.front())}}});
}

/// Prints the kinds of value that `to_nbt` makes.
std::string json_of(const nbt::value& source) {
  if (const auto* words = source.as<std::string>())
    return protocol::json_string(*words);
  if (const auto* flag = source.as<std::int8_t>())
    return *flag != 0 ? "true" : "false";
  if (const auto* number = source.as<std::int32_t>())
    return fmt::to_string(*number);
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

} // namespace

nbt::value to_nbt(const text& message) {
  nbt::compound fields;
  const std::string_view kind = message.keybind ? "keybind" : "text";
  add_field(fields, message.translated ? "translate" : kind, {message.content});
  if (message.translated && message.fallback)
    add_field(fields, "fallback", {*message.fallback});
  add_list(fields, "with", message.arguments);
  // A client disconnects on a color, font or click that it cannot read, which no message is worth.
  if (is_color(message.color))
    add_field(fields, "color", {message.color});
  for (const auto& [key, member] : style_flags)
    if (const std::optional<bool> on = message.*member)
      add_field(fields, key, {static_cast<std::int8_t>(*on)});
  if (is_font(message.font))
    add_field(fields, "font", {message.font});
  if (message.shadow_color)
    add_field(fields, "shadow_color", {*message.shadow_color});
  add_events(fields, message);
  add_list(fields, "extra", message.children);
  return {std::move(fields)};
}

std::string to_json(const text& message) {
  return json_of(to_nbt(message));
}

} // namespace apiary
