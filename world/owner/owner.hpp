#pragma once

#include "world/cell/participant.hpp"
#include "world/owner/owner_definition.hpp"

namespace apiary {

/// The one source of new versions of a piece of global state. It adopts what the frame's commands
/// have drafted, lets time pass, and grants what entities ask for. Unless one of those happens or a
/// player arrives, it neither gets a message nor sends one.
class owner final : public participant {
public:
  owner(address self, const owner_definition& definition, global_ptr initial, std::int64_t seed)
      : participant{self}, definition_{definition}, state_{std::move(initial)}, seed_{seed} {}

  void receive(message mail) override;

private:
  game_tick next_due() const {
    return definition_.next_due ? definition_.next_due(*state_) : never;
  }
  void apply(settle& order);

  const owner_definition& definition_;
  global_ptr state_;
  std::int64_t seed_;
};

} // namespace apiary
