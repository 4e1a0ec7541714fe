#pragma once

#include "actors/cluster/connection.hpp"
#include "actors/cluster/piece.hpp"

namespace caf {
class actor_system;
}

namespace apiary::cluster {

/// A node's link actor, and its dealings with CAF's middleman. The actor has a thread of its own,
/// so that it never waits behind the scheduler's workers.
class courier {
public:
  /// Runs on the actor's thread. `back` leads to the sender of a greeting, and is otherwise empty.
  using receiver = std::function<void(piece arrived, route back)>;

  courier(caf::actor_system& system, receiver on_piece);
  ~courier();

  /// Ends the actor, and waits for that.
  void halt();

  /// Gives the middleman a connection whose far end is given to `connect`. Call both on the
  /// network's thread.
  void accept(const connection_ptr& line);

  /// If the two middlemen shake hands, `on_route` runs on the actor's thread. If not, the
  /// connection breaks off.
  void connect(const connection_ptr& line, std::function<void(route)> on_route);

  /// Runs `task` on the actor's thread, in turn with the pieces. Thread-safe.
  void post(std::function<void()> task);

private:
  struct handles;

  std::unique_ptr<handles> handles_;
};

} // namespace apiary::cluster
