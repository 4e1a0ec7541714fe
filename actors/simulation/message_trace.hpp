#pragma once

#include "actors/post/trace.hpp"

namespace apiary::simulation {

/// Messages in the order in which they were read. Each is a line such as
///
///     frame 12 publish: cell(0,0)@0 -> cell(1,0)@1 HandOver 1 row
class message_trace {
public:
  explicit message_trace(std::vector<trace_event> events) : events_{std::move(events)} {}

  std::span<const trace_event> events() const { return events_; }
  std::size_t size() const { return events_.size(); }

  /// The messages whose lines contain `words`.
  message_trace with(std::string_view words) const {
    std::vector<trace_event> kept;
    std::ranges::copy_if(events_, std::back_inserter(kept), [&](const trace_event& event) {
      return to_string(event).find(words) != std::string::npos;
    });
    return message_trace{std::move(kept)};
  }

  /// All lines, each with its line break.
  std::string text() const {
    std::string lines;
    for (const auto& event : events_)
      lines += to_string(event) + '\n';
    return lines;
  }

private:
  std::vector<trace_event> events_;
};

} // namespace apiary::simulation
