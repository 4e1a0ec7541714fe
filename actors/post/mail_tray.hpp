#pragma once

#include "world/cell/messages.hpp"

#include <functional>
#include <mutex>

namespace apiary {

/// A message, behind those that were held back for it.
struct delivery {
  std::vector<message> held;
  message mail;
};

/// Holds an actor's mail for as long as the actor would only put it aside, since waking an actor
/// costs more than most messages do. That is so for players' packets until the clock is woken, and
/// for views until their frame ends. The order is kept. Any thread may use it.
class mail_tray {
public:
  using handler = std::function<void(delivery&&)>;

  explicit mail_tray(handler deliver) : deliver_{std::move(deliver)} {}

  static bool is_of_use_to(address actor) {
    return actor == clock_address || actor.kind == role::connection;
  }

  void put(message&& mail);

private:
  bool can_wait(const message& mail) const;

  handler deliver_;
  std::mutex mutex_;
  std::vector<message> held_;
  std::size_t usually_held_ = 0;
  /// The last frame of whose end a connection has heard.
  std::uint64_t flushed_frame_ = 0;
};

} // namespace apiary
