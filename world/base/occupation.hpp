#pragma once

// What each thread is working on, for the watchdog and the profiler, which look from another
// thread. Noting it takes no clock and no lock, and nothing in the simulation reads it.

#include "world/base/address.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace apiary {

struct occupation {
  address actor;
  /// The name of a system or a step, which is never freed. Null while the thread is idle.
  const char* work = nullptr;
  std::optional<column_pos> place;

  static occupation of_this_thread();
  /// Of those that are not idle. The fields of one may be from moments a little apart.
  static std::vector<occupation> of_all_threads();
};

/// A copy of `name` that is never freed. Equal names share one.
const char* lasting_name(std::string_view name);

/// Changes this thread's occupation, or a part of it, for as long as it lives.
class [[nodiscard]] occupied {
public:
  explicit occupied(const occupation& whole);
  explicit occupied(const char* work);
  explicit occupied(column_pos place);
  occupied(const occupied&) = delete;
  occupied& operator=(const occupied&) = delete;
  ~occupied();

  /// Names other work, at less cost than a new one. It must be the innermost of its thread.
  void turn_to(const char* work) const;

private:
  occupation before_;
};

} // namespace apiary
