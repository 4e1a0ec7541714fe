#include "world/game/state/phrases.hpp"

namespace apiary::game {

outcome<text> display_name_or(const command_context& context, const std::string& id) {
  if (context.line.find<syntax::text_template>("displayName") == nullptr)
    return text::literal(id);
  return context.message("displayName");
}

std::string with_point(float value) {
  auto digits = fmt::to_string(value);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

text bracketed(const text& display_name, const std::string& id) {
  auto whole = tr("chat.square_brackets", display_name);
  whole.hover = {text::literal(id)};
  return whole;
}

text comma_separated(std::vector<text> items) {
  text whole;
  for (auto& item : items) {
    if (!whole.children.empty())
      whole.children.push_back(text::literal(", ").with_color("gray"));
    whole.children.push_back(std::move(item));
  }
  return whole;
}

} // namespace apiary::game
