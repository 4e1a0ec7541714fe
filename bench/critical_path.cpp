#include "bench/critical_path.hpp"

#include "bench/figures.hpp"
#include "bench/servers.hpp"

#include <absl/container/flat_hash_map.h>

#include <map>

namespace apiary::bench {
namespace {

using std::chrono::nanoseconds;

/// There is one of each to a world, and the tick waits for it.
bool is_serial(address actor) {
  return actor.kind == role::clock || actor.kind == role::commands || actor.kind == role::dimension
         || actor.kind == role::owner;
}

/// Of one frame.
struct frame_work {
  nanoseconds serial{};
  /// With a core for each job, and mail that never waits for one.
  nanoseconds path{};
  double messages = 0;
};

/// A trace does not say which of the sender's steps sent a message. The last that ended before the
/// message was taken is assumed, which can only make the path longer.
frame_work work_of(std::span<const trace_event> by_end) {
  frame_work work{.messages = static_cast<double>(by_end.size())};
  // For each actor, by when its steps really ended: when they could have.
  absl::flat_hash_map<address, std::map<nanoseconds, nanoseconds>> steps;
  const auto ready = [&](address actor, nanoseconds before) {
    const auto& own = steps[actor];
    const auto later = own.upper_bound(before);
    return later == own.begin() ? nanoseconds{} : std::prev(later)->second;
  };
  for (const auto& event : by_end) {
    const auto alone = event.duration - event.forked + event.sending;
    const auto end = std::max(ready(event.from, event.start), ready(event.to, event.start)) + alone;
    steps[event.to][event.start + event.duration] = end;
    work.path = std::max(work.path, end);
    if (is_serial(event.to))
      work.serial += alone;
  }
  return work;
}

double milliseconds_of(nanoseconds time) {
  return std::chrono::duration<double, std::milli>{time}.count();
}

} // namespace

void print_critical_path(scene::scripted_server& server, const std::function<void()>& play,
                         double cpu_milliseconds, const tracing& labels) {
  server.recorder().start();
  play();
  auto events = server.recorder().stop();
  std::ranges::sort(events, {}, [](const trace_event& one) { return one.start + one.duration; });

  series serial, path, cores, messages;
  const auto opens_frame = [](const trace_event& one) {
    return one.to == clock_address && one.type == "WakeUp";
  };
  const auto ticks_entities = [](const trace_event& one) {
    return one.when.part == phase::entities;
  };
  // Frames between ticks are left out. In an idle world, no tick gets further than they do.
  const bool is_idle = std::ranges::none_of(events, ticks_entities);
  for (auto first = std::ranges::find_if(events, opens_frame); first != events.end();) {
    const auto next = std::find_if(first + 1, events.end(), opens_frame);
    const std::span frame{std::exchange(first, next), next};
    if (next == events.end() || (!is_idle && std::ranges::none_of(frame, ticks_entities)))
      continue;
    const auto work = work_of(frame);
    serial.add(100 * milliseconds_of(work.serial) / cpu_milliseconds);
    path.add(milliseconds_of(work.path));
    cores.add(cpu_milliseconds / milliseconds_of(work.path));
    messages.add(work.messages);
  }
  const auto its = [&](std::string_view label) {
    return fmt::format("{}{}{}", labels.part, labels.part.empty() ? "" : ": ", label);
  };
  serial.print(its("% of a tick's CPU that is serial"), labels.serial_target);
  path.print(its("critical path, ms"));
  cores.print(its("CPU over that: the most cores of use"));
  messages.print(its("messages a tick"));
}

void print_critical_path(scene::scripted_server& server) {
  constexpr int ticks = 20;
  print_critical_path(server, [&] { server.run(ticks); }, server.run(ticks).cpu_milliseconds);
}

} // namespace apiary::bench
