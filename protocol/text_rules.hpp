#pragma once

// What a client accepts in a text, for both reading and writing one.

#include "protocol/text.hpp"

#include <array>

namespace apiary::text_rules {

struct style_flag {
  std::string_view key;
  std::optional<bool> text::* member;
};

inline constexpr std::array<style_flag, 5> style_flags{{{"bold", &text::bold},
                                                        {"italic", &text::italic},
                                                        {"underlined", &text::underlined},
                                                        {"strikethrough", &text::strikethrough},
                                                        {"obfuscated", &text::obfuscated}}};

/// Numbered as on the wire.
inline constexpr std::array<std::string_view, 16> color_names{
    "black", "dark_blue",    "dark_green", "dark_aqua", "dark_red", "dark_purple",
    "gold",  "gray",         "dark_gray",  "blue",      "green",    "aqua",
    "red",   "light_purple", "yellow",     "white"};

struct click_form {
  std::string_view action;
  std::string_view value_key;
};

/// In the order of `click_event::kind`.
inline constexpr std::array<click_form, 5> click_forms{{{"open_url", "url"},
                                                        {"run_command", "command"},
                                                        {"suggest_command", "command"},
                                                        {"change_page", "page"},
                                                        {"copy_to_clipboard", "value"}}};

bool is_color(std::string_view name);
bool is_font(std::string_view name);
bool is_valid(const click_event& click);

/// Zero if `digits` is no number.
std::int32_t page_number(std::string_view digits);

} // namespace apiary::text_rules
