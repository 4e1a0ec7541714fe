#pragma once

// What the scoreboard's commands share.

#include "world/command/command_set.hpp"
#include "world/owner/scoreboard.hpp"

#include <set>

namespace apiary::game {

/// As Java's `int` overflows.
constexpr std::int32_t wrapped(std::int64_t value) {
  return static_cast<std::int32_t>(value);
}

enum class score_access : std::uint8_t { any, writable };

/// The name in an `objective` argument, if there is such an objective.
outcome<std::string> objective_named(const command_context& context, std::string_view argument,
                                     score_access access = score_access::any);

/// The scores of some holders in an objective that exists.
struct score_selection {
  std::vector<std::string> holders;
  std::string objective;
};

outcome<score_selection> select_scores(const command_context& context, score_access access,
                                       std::string_view holders = "targets",
                                       std::string_view objective = "objective");

/// Leaves the scoreboard alone if it has that score already.
void put_score(const command_context& context, const std::string& holder,
               const std::string& objective, std::int32_t value);

/// All that have a score.
std::set<std::string> tracked_holders(const scoreboard& board);

text objective_label(const command_context& context, const std::string& objective);
/// The name of its entity, if that is at hand.
text holder_label(const command_context& context, const std::string& holder);

/// The one holder's label, or else their number.
text holders_label(const command_context& context, std::span<const std::string> holders);
/// `key.single` or `key.multiple`.
std::string key_for(std::string_view key, std::span<const std::string> holders);

/// Adds `prefix` alone, which clears a number format, and with each kind of format after it.
void add_number_format_forms(command_set::builder& command, const std::string& prefix,
                             const command_handler& run);
outcome<std::optional<scoreboard::number_format>> number_format_in(const command_context& context);

} // namespace apiary::game
