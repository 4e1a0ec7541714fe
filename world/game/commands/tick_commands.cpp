#include "world/game/commands/commands.hpp"

namespace apiary::game {
namespace {

std::string tenths(double value) {
  return fmt::format("{:.1f}", value);
}

command_result query(const command_context& context) {
  const auto& pace = context.server.orders.pace;
  const auto& times = context.server.frame.times;
  const double target = 1000 / pace.rate;
  if (pace.sprint_left > 0) {
    context.reply(tr("commands.tick.status.sprinting"));
    context.reply(tr("commands.tick.query.rate.sprinting", tenths(pace.rate), tenths(times.mean)));
  } else {
    const auto* running =
        times.mean > target ? "commands.tick.status.lagging" : "commands.tick.status.running";
    context.reply(tr(pace.frozen ? "commands.tick.status.frozen" : running));
    context.reply(tr("commands.tick.query.rate.running", tenths(pace.rate), tenths(times.mean),
                     tenths(target)));
  }
  context.reply(tr("commands.tick.query.percentiles", tenths(times.p50), tenths(times.p95),
                   tenths(times.p99), times.samples));
  return 1;
}

command_result set_rate(const command_context& context) {
  context.server.orders.pace.rate = context.line.get<float>("rate");
  context.announce(tr("commands.tick.rate.success", tenths(context.server.orders.pace.rate)));
  return 1;
}

command_result freeze(const command_context& context) {
  auto& pace = context.server.orders.pace;
  pace.frozen = context.line.has_literal("freeze");
  pace.steps_left = 0;
  if (pace.frozen)
    pace.sprint_left = 0;
  context.announce(
      tr(pace.frozen ? "commands.tick.status.frozen" : "commands.tick.status.running"));
  return 1;
}

command_result take_steps(const command_context& context) {
  if (!context.server.orders.pace.frozen)
    return refuse(tr("commands.tick.step.fail"));
  const auto* time = context.line.find<syntax::duration>("time");
  context.server.orders.pace.steps_left = time != nullptr ? time->ticks : 1;
  context.announce(tr("commands.tick.step.success", context.server.orders.pace.steps_left));
  return 1;
}

command_result sprint(const command_context& context) {
  auto& left = context.server.orders.pace.sprint_left;
  if (std::exchange(left, context.line.get<syntax::duration>("time").ticks) > 0)
    context.announce(tr("commands.tick.sprint.stop.success"));
  context.announce(tr("commands.tick.status.sprinting"));
  return 1;
}

command_result interrupt(const command_context& context) {
  auto& pace = context.server.orders.pace;
  const bool steps = context.line.has_literal("step");
  const std::string key = steps ? "commands.tick.step.stop" : "commands.tick.sprint.stop";
  if (std::exchange(steps ? pace.steps_left : pace.sprint_left, 0) == 0)
    return refuse(tr(key + ".fail"));
  context.announce(tr(key + ".success"));
  return 1;
}

} // namespace

void add_tick_commands(command_set& commands) {
  commands.define("tick")
      .description("Freezes, steps or speeds up the game")
      .permission(3)
      .form("query", query)
      .form("rate <rate:float(1,10000)>", set_rate)
      .form("freeze|unfreeze", freeze)
      .form("step|sprint stop", interrupt)
      .form("step [<time:time(1)>]", take_steps)
      .form("sprint <time:time(1)>", sprint);
}

} // namespace apiary::game
