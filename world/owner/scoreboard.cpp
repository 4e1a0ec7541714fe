#include "world/owner/scoreboard.hpp"

namespace apiary {

std::optional<std::int32_t> scoreboard::score_of(const std::string& holder,
                                                 const std::string& in) const {
  const auto kept = objectives.find(in);
  if (kept == objectives.end())
    return std::nullopt;
  const auto score = kept->second.scores.find(holder);
  return score != kept->second.scores.end() ? std::optional{score->second} : std::nullopt;
}

std::string_view scoreboard::team_of(const std::string& member) const {
  const auto found = team_of_member.find(member);
  return found != team_of_member.end() ? found->second : std::string_view{};
}

text scoreboard::decorate(const std::string& member, text shown) const {
  const auto found = team_of_member.find(member);
  if (found == team_of_member.end())
    return shown;
  const auto& options = teams.at(found->second).options;
  auto whole = text{}.append(options.prefix).append(std::move(shown)).append(options.suffix);
  const auto color = static_cast<std::size_t>(options.color);
  return color < team_colors.size() ? whole.with_color(team_colors[color]) : whole;
}

} // namespace apiary
