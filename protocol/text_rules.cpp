#include "protocol/text_rules.hpp"

#include <algorithm>
#include <charconv>

namespace apiary::text_rules {
namespace {

constexpr std::string_view hexadecimal = "0123456789abcdefABCDEF";

/// Whether `words` has only digits, small letters and characters from `others`.
bool is_made_of(std::string_view words, std::string_view others) {
  return std::ranges::all_of(words, [others](char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z')
           || others.find(c) != std::string_view::npos;
  });
}

/// Stricter than a client, which also takes IPv6 hosts and characters beyond ASCII.
bool is_web_address(std::string_view url) {
  if ((!url.starts_with("http://") && !url.starts_with("https://"))
      || url.size() == url.find('/') + 2)
    return false;
  for (auto at = url.find('%'); at != std::string_view::npos; at = url.find('%', at + 1))
    if (std::min(url.find_first_not_of(hexadecimal, at + 1), url.size()) < at + 3)
      return false;
  return std::ranges::count(url, '#') <= 1
         && is_made_of(url, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-._~:/?#@!$&'()*+,;=%");
}

bool can_be_typed(std::string_view words) {
  return words.find("§") == std::string_view::npos
         && std::ranges::none_of(words, [](unsigned char c) { return c < ' ' || c == 0x7F; });
}

} // namespace

bool is_color(std::string_view name) {
  if (name.starts_with('#'))
    return name.size() == 7 && name.find_first_not_of(hexadecimal, 1) == std::string_view::npos;
  return std::ranges::find(color_names, name) != color_names.end();
}

bool is_font(std::string_view name) {
  if (const auto colon = name.find(':'); colon != std::string_view::npos) {
    if (name.starts_with("..:") || !is_made_of(name.substr(0, colon), "_-."))
      return false;
    name.remove_prefix(colon + 1);
  }
  return !name.empty() && is_made_of(name, "_-./");
}

bool is_valid(const click_event& click) {
  switch (click.action) {
  case click_event::kind::open_url:
    // NBT cuts a longer string, perhaps within an escape.
    return click.value.size() <= UINT16_MAX && is_web_address(click.value);
  case click_event::kind::run_command:
  case click_event::kind::suggest_command:
    return can_be_typed(click.value);
  case click_event::kind::change_page:
    return page_number(click.value) > 0;
  case click_event::kind::copy_to_clipboard:
    return true;
  }
  return false;
}

std::int32_t page_number(std::string_view digits) {
  std::int32_t page = 0;
  return std::from_chars(digits.begin(), digits.end(), page).ptr == digits.end() ? page : 0;
}

} // namespace apiary::text_rules
