#include "world/game/vanilla.hpp"

namespace apiary::game {
namespace {

std::string tenths(double value) {
  return fmt::format("{:.1f}", value);
}

outcome<> query(const command_context& context) {
  const auto& pace = context.orders.pace;
  const auto& times = context.frame.times;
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
  return {};
}

outcome<> set_rate(const command_context& context) {
  context.orders.pace.rate = context.line.get<float>("rate");
  context.announce(tr("commands.tick.rate.success", tenths(context.orders.pace.rate)));
  return {};
}

outcome<> freeze(const command_context& context) {
  auto& pace = context.orders.pace;
  pace.frozen = context.line.has_literal("freeze");
  pace.steps_left = 0;
  if (pace.frozen)
    pace.sprint_left = 0;
  context.announce(
      tr(pace.frozen ? "commands.tick.status.frozen" : "commands.tick.status.running"));
  return {};
}

outcome<> take_steps(const command_context& context) {
  if (!context.orders.pace.frozen)
    return refuse(tr("commands.tick.step.fail"));
  const auto* time = context.line.find<syntax::duration>("time");
  context.orders.pace.steps_left = time != nullptr ? time->ticks : 1;
  context.announce(tr("commands.tick.step.success", context.orders.pace.steps_left));
  return {};
}

outcome<> sprint(const command_context& context) {
  auto& left = context.orders.pace.sprint_left;
  if (std::exchange(left, context.line.get<syntax::duration>("time").ticks) > 0)
    context.announce(tr("commands.tick.sprint.stop.success"));
  context.announce(tr("commands.tick.status.sprinting"));
  return {};
}

outcome<> interrupt(const command_context& context) {
  auto& pace = context.orders.pace;
  const bool steps = context.line.has_literal("step");
  const std::string key = steps ? "commands.tick.step.stop" : "commands.tick.sprint.stop";
  if (std::exchange(steps ? pace.steps_left : pace.sprint_left, 0) == 0)
    return refuse(tr(key + ".fail"));
  context.announce(tr(key + ".success"));
  return {};
}

} // namespace

void add_tick_commands(command_set& commands) {
  commands.add({{"tick query"}, 3, query});
  commands.add({{"tick rate <rate:float(1,10000)>"}, 3, set_rate});
  commands.add({{"tick freeze|unfreeze"}, 3, freeze});
  commands.add({{"tick step|sprint stop"}, 3, interrupt});
  commands.add({{"tick step [<time:time(1)>]"}, 3, take_steps});
  commands.add({{"tick sprint <time:time(1)>"}, 3, sprint});
}

} // namespace apiary::game
