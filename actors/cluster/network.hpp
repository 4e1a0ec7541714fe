#pragma once

#include "actors/cluster/connection.hpp"
#include "actors/cluster/event_loop.hpp"
#include "actors/cluster/limits.hpp"
#include "actors/cluster/tls.hpp"

namespace apiary::cluster {

/// The sockets of one node, and its tasks on the network's thread.
class network {
public:
  network(event_loop& loop, credentials_ptr credentials, connection_observer& observer);

  /// The numeric addresses of a name. Blocks while it asks.
  static result<std::vector<endpoint>> resolve(const endpoint& where);

  // From any thread.

  void post(std::function<void()> task);
  void post_after(limits::milliseconds delay, std::function<void()> task);

  // From any other thread.

  /// Runs `task` on the network's thread, and waits for it.
  void call(const std::function<void()>& task);
  /// Closes every socket. No task runs after this, and the observer hears nothing more.
  void halt();

  // From the network's thread.

  /// Accepts connections from now on, and returns the port.
  result<std::uint16_t> listen(const endpoint& where);
  /// Tries numeric addresses in turn. The observer hears the outcome, never before this returns.
  connection_ptr dial(const std::vector<endpoint>& addresses);

private:
  class sockets;

  std::function<void()> unless_halted(std::function<void()> task) const;

  event_loop& loop_;
  /// Shared with handlers, because the loop outlives the node.
  std::shared_ptr<sockets> sockets_;
};

} // namespace apiary::cluster
