#pragma once

#include "protocol/nbt.hpp"
#include "protocol/result.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace apiary {

struct click_event {
  enum class kind : std::uint8_t {
    open_url,
    run_command,
    suggest_command,
    change_page,
    copy_to_clipboard,
  };

  kind action = kind::open_url;
  /// The address, command or words. A page is its number in decimal.
  std::string value;

  friend bool operator==(const click_event&, const click_event&) = default;
};

/// What clicking on a text does.
struct text_clicks {
  std::optional<click_event> event;
  /// Put into the chat box by a click with the shift key held.
  std::optional<std::string> insertion;

  friend bool operator==(const text_clicks&, const text_clicks&) = default;
};

/// A text component: what chat, item names and disconnect screens show.
/// It has all of the 16 fields that the encoding of state allows, so new ones must be grouped.
struct text {
  /// The words themselves, a translation key if `translated`, or a control's name if `keybind`.
  std::string content;
  bool translated = false;
  std::vector<text> arguments;
  /// A name such as "red", or "#rrggbb". Empty, like an unset flag, inherits from the parent.
  std::string color;
  std::optional<bool> bold;
  std::optional<bool> italic;
  std::optional<bool> underlined;
  std::optional<bool> strikethrough;
  std::optional<bool> obfuscated;
  std::vector<text> children;
  bool keybind = false;
  /// The pattern for a client that does not know the translation key.
  std::optional<std::string> fallback;
  /// An identifier. Empty inherits.
  std::string font;
  /// As ARGB.
  std::optional<std::int32_t> shadow_color;
  text_clicks clicks;
  /// The tooltip, if there is one. A vector, because an optional cannot hold its own owner.
  std::vector<text> hover;

  /// Shown exactly as given: never parsed, translated or used as a pattern.
  static text literal(std::string_view words);
  static text translate(std::string_view key, std::vector<text> arguments = {});

  [[nodiscard]] text with_color(std::string_view name) const;
  [[nodiscard]] text with_italic(bool on = true) const;
  [[nodiscard]] text with_underline(bool on = true) const;
  /// This text followed by `child`, which inherits its style.
  [[nodiscard]] text append(text child) const;

  friend bool operator==(const text&, const text&) = default;
};

nbt::value to_nbt(const text& message);
std::string to_json(const text& message);

/// Gives the content of a compound that is neither literal, translated nor a keybind.
using content_reader = std::function<result<text>(const nbt::value& compound)>;

/// Anything that a client would refuse is an error. So are dialogs, custom clicks, tooltips of
/// items and entities, and other kinds of content unless `other_content` reads them.
result<text> text_from_nbt(const nbt::value& source, const content_reader& other_content = {});

/// Gives a key's pattern, with `%s` or `%1$s` for arguments, or an empty view for an unknown key.
using translation_lookup = std::function<std::string_view(std::string_view key)>;

/// The words without their style. An unknown key stands for itself, as on a client.
std::string to_plain(const text& message, const translation_lookup& lookup = {});

} // namespace apiary
