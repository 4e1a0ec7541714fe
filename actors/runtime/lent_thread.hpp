#pragma once

#include <caf/execution_unit.hpp>

#include <functional>

namespace apiary {

/// Lends a thread that is awake anyway to an actor that it wakes. An idle tick then wakes one
/// thread instead of two, and waking is nearly all that it costs. An actor remembers where it last
/// ran, so this must outlast it.
class lent_thread final : public caf::execution_unit {
public:
  explicit lent_thread(caf::actor_system& system) : execution_unit{&system} {}

  /// Calls `action`. The first actor that it wakes through this unit then takes one message here.
  void run(const std::function<void()>& action);

  /// Null unless the calling thread is lent, and has no actor yet.
  static lent_thread* vacant();

  void exec_later(caf::resumable* actor) override;

private:
  caf::resumable* borrower_ = nullptr;
};

} // namespace apiary
