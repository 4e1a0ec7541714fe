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

/// A text component: what chat, item names and disconnect screens show.
struct text {
  /// The words themselves, or a translation key if `translated`.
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

/// Reads literal and translated components with their styles, and leaves out events and fonts.
/// Other kinds of content, and anything that a client would refuse, are errors.
result<text> text_from_nbt(const nbt::value& source);

/// Gives a key's pattern, with `%s` or `%1$s` for arguments, or an empty view for an unknown key.
using translation_lookup = std::function<std::string_view(std::string_view key)>;

/// The words without their style. An unknown key stands for itself, as on a client.
std::string to_plain(const text& message, const translation_lookup& lookup = {});

} // namespace apiary
