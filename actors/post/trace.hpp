#pragma once

#include "world/cell/messages.hpp"

#include <chrono>
#include <mutex>
#include <ostream>

namespace apiary {

/// One message, as an actor took it.
struct trace_event {
  stamp when;
  address from;
  address to;
  /// The message's table in the schema, such as "HandOver".
  std::string_view type;
  /// The step of a barrier, or how much a letter holds.
  std::string detail;
  std::chrono::nanoseconds start{};
  std::chrono::nanoseconds duration{};
  /// How much shorter it would have been with a thread for each job that it forked.
  std::chrono::nanoseconds forked{};
  /// Of passing on what the actor has sent, afterwards.
  std::chrono::nanoseconds sending{};

  static trace_event of(const message& mail);
};

/// Such as "frame 12 publish: cell(0,0)@0 -> cell(1,0)@1 HandOver 1 row".
std::string to_string(const trace_event& event);

/// One line for each event.
void write_text(std::ostream& out, std::span<const trace_event> events);

/// For Perfetto: a process for each node, and a track for each actor.
void write_chrome_json(std::ostream& out, std::span<const trace_event> events);

/// Collects events from any thread, while it is switched on.
class trace_recorder {
public:
  /// Recording ends by itself at so many, which take about 100 MB.
  static constexpr std::size_t max_events = 1'000'000;

  bool recording() const { return recording_.load(std::memory_order_relaxed); }
  void start();
  void record(trace_event event);
  std::vector<trace_event> stop();

private:
  std::atomic<bool> recording_ = false;
  std::mutex mutex_;
  std::vector<trace_event> events_;
};

} // namespace apiary
