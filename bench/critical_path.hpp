#pragma once

#include "examples/scene/scripted_server.hpp"

namespace apiary::bench {

struct tracing {
  /// Of a scene that has several.
  std::string_view part;
  std::string_view serial_target;
};

/// Traces the ticks that `play` runs, and prints what would limit them on many cores.
/// `cpu_milliseconds` is that of such a tick without tracing.
void print_critical_path(scene::scripted_server& server, const std::function<void()>& play,
                         double cpu_milliseconds, const tracing& labels = {});

/// The same for a frozen server, which sprints.
void print_critical_path(scene::scripted_server& server);

} // namespace apiary::bench
