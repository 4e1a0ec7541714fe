// Reading a text from NBT that nobody has checked.

#include "protocol/text.hpp"
#include "protocol/text_rules.hpp"

#include <algorithm>
#include <span>
#include <type_traits>
#include <utility>

namespace apiary {
namespace {

/// Each level of a text is two of NBT, and a client reads no more than 512 of those.
constexpr int max_text_depth = 128;

bool nests_within(const text& message, int levels) {
  const auto fits = [levels](const text& part) { return nests_within(part, levels - 1); };
  return levels > 0 && std::ranges::all_of(message.children, fits)
         && std::ranges::all_of(message.arguments, fits)
         && std::ranges::all_of(message.hover, fits);
}

const std::string* string_field(const nbt::value& source, std::string_view key) {
  const auto* found = source.find(key);
  return found != nullptr ? found->as<std::string>() : nullptr;
}

std::optional<std::string> number_as_words(const nbt::value& source) {
  return std::visit(
      []<class T>(const T& content) -> std::optional<std::string> {
        if constexpr (std::is_arithmetic_v<T>)
          return fmt::to_string(content);
        else
          return std::nullopt;
      },
      source.data);
}

std::optional<click_event> click_from_nbt(const nbt::value& source) {
  using text_rules::click_forms;
  const auto* action = string_field(source, "action");
  const auto* form = std::ranges::find(click_forms, action != nullptr ? *action : "",
                                       &text_rules::click_form::action);
  if (form == click_forms.end())
    return std::nullopt;
  click_event click{static_cast<click_event::kind>(form - click_forms.begin())};
  if (const auto* words = string_field(source, form->value_key))
    click.value = *words;
  else if (const auto* page = source.find("page"); page != nullptr && form->value_key == "page")
    click.value = number_as_words(*page).value_or("");
  else
    return std::nullopt;
  return text_rules::is_valid(click) ? std::optional{click} : std::nullopt;
}

/// A number, or red, green, blue and alpha from 0 to 1.
std::optional<std::int32_t> shadow_from_nbt(const nbt::value& source) {
  if (const auto* packed = source.as<std::int32_t>())
    return *packed;
  const auto* channels = source.as<nbt::list>();
  if (channels == nullptr || channels->size() != 4)
    return std::nullopt;
  std::uint32_t argb = 0;
  for (const std::size_t index : {3U, 0U, 1U, 2U}) {
    const double level = std::visit(
        []<class T>(const T& content) {
          if constexpr (std::is_arithmetic_v<T>)
            return static_cast<double>(content);
          else
            return -1.0;
        },
        (*channels)[index].data);
    if (const bool in_range = level >= 0 && level <= 1; !in_range)
      return std::nullopt;
    argb = argb << 8U | static_cast<std::uint32_t>(level * 255);
  }
  return static_cast<std::int32_t>(argb);
}

/// Reads a field that holds no further text. False if it is malformed; unknown ones are ignored.
bool read_style_field(const nbt::field& field, text& out) {
  using namespace text_rules;
  const auto& [key, content] = field;
  const auto* words = content.as<std::string>();
  const auto store_words = [words](auto& target) {
    if (words != nullptr)
      target = *words;
    return words != nullptr;
  };
  if (key == "color")
    return store_words(out.color) && is_color(out.color);
  if (key == "font")
    return store_words(out.font) && is_font(out.font);
  if (key == "insertion")
    return store_words(out.clicks.insertion);
  if (key == "fallback" && out.translated)
    return store_words(out.fallback);
  if (key == "shadow_color")
    return (out.shadow_color = shadow_from_nbt(content)).has_value();
  if (key == "click_event")
    return (out.clicks.event = click_from_nbt(content)).has_value();
  if (const auto* flag = std::ranges::find(style_flags, key, &style_flag::key);
      flag != style_flags.end()) {
    const auto* on = content.as<std::int8_t>();
    if (on == nullptr)
      return false;
    out.*flag->member = *on != 0;
  }
  return true;
}

class text_reader {
public:
  explicit text_reader(const content_reader& other_content) : other_content_{&other_content} {}

  result<text> read(const nbt::value& source) {
    if (depth_ == max_text_depth)
      return fail("a text is nested more than {} deep", max_text_depth);
    if (const auto* words = source.as<std::string>())
      return text::literal(*words);
    ++depth_;
    const auto* elements = source.as<nbt::list>();
    auto message = elements != nullptr ? from_list(*elements) : from_compound(source);
    --depth_;
    return message;
  }

private:
  /// In a list, the first element is the parent of the others.
  result<text> from_list(std::span<const nbt::value> elements) {
    if (elements.empty())
      return fail("a text is an empty list");
    auto parent = read(elements.front());
    if (parent)
      if (const auto rest = read_parts(elements.subspan(1), parent->children); !rest)
        return tl::unexpected{rest.error()};
    return parent;
  }

  result<text> from_compound(const nbt::value& source) {
    auto out = read_content(source);
    if (out)
      for (const nbt::field& field : std::get<nbt::compound>(source.data))
        if (const auto done = read_field(field, *out); !done)
          return tl::unexpected{done.error()};
    return out;
  }

  result<text> read_content(const nbt::value& source) const {
    if (const auto* words = string_field(source, "text"))
      return text::literal(*words);
    if (const auto* key = string_field(source, "translate"))
      return text::translate(*key);
    if (const auto* control = string_field(source, "keybind"))
      return text{.content = *control, .keybind = true};
    if (*other_content_ && source.as<nbt::compound>() != nullptr)
      return (*other_content_)(source);
    return fail("a text is neither literal nor translated");
  }

  result<> read_field(const nbt::field& field, text& out) {
    const auto& [key, content] = field;
    const auto* elements = content.as<nbt::list>();
    if (key == "extra") {
      if (elements != nullptr && !elements->empty())
        return read_parts(*elements, out.children);
    } else if (key == "with" && out.translated) {
      if (elements != nullptr)
        return read_parts(*elements, out.arguments, true);
    } else if (key == "hover_event") {
      const auto* action = string_field(content, "action");
      if (action != nullptr && *action != "show_text")
        return fail("the hover action '{}' is not supported", *action);
      if (const auto* shown = content.find("value"); shown != nullptr && action != nullptr)
        return read(*shown).map([&](text&& tooltip) { out.hover = {std::move(tooltip)}; });
    } else if (read_style_field(field, out)) {
      return {};
    }
    return fail("a text has a malformed \"{}\"", field.name);
  }

  result<> read_parts(std::span<const nbt::value> elements, std::vector<text>& parts,
                      bool may_be_numbers = false) {
    for (const nbt::value& element : elements) {
      const auto number = may_be_numbers ? number_as_words(element) : std::nullopt;
      auto part = number ? text::literal(*number) : read(element);
      if (!part)
        return tl::unexpected{part.error()};
      parts.push_back(std::move(*part));
    }
    return {};
  }

  const content_reader* other_content_;
  int depth_ = 0;
};

} // namespace

result<text> text_from_nbt(const nbt::value& source, const content_reader& other_content) {
  auto message = text_reader{other_content}.read(source);
  // The other content may have brought depth of its own.
  if (message && !nests_within(*message, max_text_depth))
    return fail("a text is nested more than {} deep", max_text_depth);
  return message;
}

} // namespace apiary
