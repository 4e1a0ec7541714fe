// The lines that data packs run by the thousand.

#include "world/command/execute_forms.hpp"
#include "world/game/state/scores.hpp"
#include "world/game/state/state.hpp"

#include <algorithm>
#include <map>

namespace apiary::game {
namespace {

command_result set_scores(const command_context& context) {
  return select_scores(context, score_access::writable).map([&](const score_selection& chosen) {
    const auto& [holders, objective] = chosen;
    const auto value = context.line.get<std::int32_t>("score");
    for (const auto& holder : holders)
      put_score(context, holder, objective, value);
    if (!context.source.silent)
      context.announce(tr(key_for("commands.scoreboard.players.set.success", holders),
                          objective_label(context, objective), holders_label(context, holders),
                          value));
    return wrapped(std::int64_t{value} * std::ssize(holders));
  });
}

/// `add` and `remove`.
command_result shift_scores(const command_context& context) {
  return select_scores(context, score_access::writable).map([&](const score_selection& chosen) {
    const auto& [holders, objective] = chosen;
    const auto& verb = context.line.literals.back();
    const std::int64_t amount = context.line.get<std::int32_t>("score");
    std::int64_t sum = 0;
    for (const auto& holder : holders) {
      const auto old = context.read<scoreboard>().score_of(holder, objective).value_or(0);
      const auto value = wrapped(verb == "add" ? old + amount : old - amount);
      put_score(context, holder, objective, value);
      sum += value;
    }
    if (!context.source.silent) {
      auto feedback =
          tr(key_for("commands.scoreboard.players." + verb + ".success", holders), amount,
             objective_label(context, objective), holders_label(context, holders));
      if (holders.size() == 1)
        feedback.arguments.push_back(words("{}", sum));
      context.announce(feedback);
    }
    return wrapped(sum);
  });
}

/// Returns false for a division by zero. Division rounds down, as Java's `floorDiv` does.
bool apply_operation(std::string_view operation, std::int32_t& target, std::int32_t& source) {
  if (operation == "><") {
    std::swap(target, source);
    return true;
  }
  const std::int64_t left = target;
  const std::int64_t right = source;
  const char sign = operation.front();
  switch (sign) {
  case '+':
    target = wrapped(left + right);
    break;
  case '-':
    target = wrapped(left - right);
    break;
  case '*':
    target = wrapped(left * right);
    break;
  case '<':
    target = std::min(target, source);
    break;
  case '>':
    target = std::max(target, source);
    break;
  case '=':
    target = source;
    break;
  default:
    if (right == 0)
      return false;
    const auto remainder = (left % right + right) % right;
    target = wrapped(sign == '%' ? remainder : (left - remainder) / right);
  }
  return true;
}

command_result operate_on_scores(const command_context& context) {
  const auto targets = select_scores(context, score_access::writable, "targets", "targetObjective");
  const auto& operation = context.line.get<std::string>("operation");
  const auto sources =
      select_scores(context, operation == "><" ? score_access::writable : score_access::any,
                    "source", "sourceObjective");
  if (!targets || !sources)
    return failure_of(targets, sources);

  // Worked out aside, since a source that is also a target may turn zero halfway through.
  std::map<std::pair<const std::string&, const std::string&>, std::int32_t> worked;
  const auto score = [&](const std::string& holder, const std::string& in) -> std::int32_t& {
    const auto [place, is_new] = worked.try_emplace({holder, in});
    if (is_new)
      place->second = context.read<scoreboard>().score_of(holder, in).value_or(0);
    return place->second;
  };
  std::int64_t sum = 0;
  for (const auto& holder : targets->holders) {
    auto& target = score(holder, targets->objective);
    for (const auto& source : sources->holders)
      if (!apply_operation(operation, target, score(source, sources->objective)))
        return refuse(tr("arguments.operation.div0"));
    sum += target;
  }
  for (const auto& [whose, value] : worked)
    put_score(context, whose.first, whose.second, value);

  if (!context.source.silent) {
    auto feedback =
        tr(key_for("commands.scoreboard.players.operation.success", targets->holders),
           objective_label(context, targets->objective), holders_label(context, targets->holders));
    if (targets->holders.size() == 1)
      feedback.arguments.push_back(words("{}", sum));
    context.announce(feedback);
  }
  return wrapped(sum);
}

/// Empty if it is not set.
outcome<std::optional<std::int32_t>>
one_score(const command_context& context, std::string_view holder, std::string_view objective) {
  return select_scores(context, score_access::any, holder, objective).map([&](const auto& chosen) {
    return context.read<scoreboard>().score_of(chosen.holders.front(), chosen.objective);
  });
}

outcome<verdict_of_test> score_matches(const command_context& context) {
  return one_score(context, "target", "targetObjective").map([&](auto score) {
    return verdict_of_test::of(score
                               && context.line.get<syntax::number_range>("range").contains(*score));
  });
}

outcome<verdict_of_test> compare_scores(const command_context& context) {
  const auto left = one_score(context, "target", "targetObjective");
  const auto right = one_score(context, "source", "sourceObjective");
  if (!left || !right)
    return failure_of(left, right);
  if (!*left || !*right)
    return verdict_of_test::of(false);
  const char if_unequal = **left < **right ? '<' : '>';
  const auto& comparison = context.line.literals.back();
  return verdict_of_test::of(**left == **right ? comparison.ends_with('=')
                                               : comparison.starts_with(if_unequal));
}

outcome<value_sink> store_in_scores(const command_context& context) {
  return select_scores(context, score_access::writable).map([](score_selection chosen) {
    return value_sink{
        [chosen = std::move(chosen)](const command_context& later, std::int32_t value) {
          // The rest of the line may have removed it.
          if (later.read<scoreboard>().objectives.contains(chosen.objective))
            for (const auto& holder : chosen.holders)
              put_score(later, holder, chosen.objective, value);
        }};
  });
}

} // namespace

void add_score_arithmetic(command_set& commands) {
  const std::string scores = "<targets:score_holders> <objective:objective>";
  commands.define("scoreboard")
      .form("players set " + scores + " <score:integer>", set_scores)
      .form("players add|remove " + scores + " <score:integer(0)>", shift_scores)
      .form("players operation <targets:score_holders> <targetObjective:objective> "
            "<operation:operation> <source:score_holders> <sourceObjective:objective>",
            operate_on_scores);

  const std::string tested = "score <target:score_holder> <targetObjective:objective> ";
  define_condition(commands, tested + "matches <range:int_range>", score_matches);
  define_condition(commands,
                   tested + "<|<=|=|>|>= <source:score_holder> <sourceObjective:objective>",
                   compare_scores);
  define_store(commands, "score " + scores, store_in_scores);
}

} // namespace apiary::game
