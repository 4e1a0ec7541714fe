#pragma once

#include "actors/cluster/control.hpp"

#include <functional>

namespace apiary::cluster {

/// The middleman's side of a connection.
struct stream_reader {
  std::function<void(byte_view)> on_data;
  std::function<void()> on_end;
};

/// An authenticated line to another node, for control messages and the middleman's byte stream. It
/// sends heartbeats, and breaks off when the peer's cease. Use it on the network's thread only.
class connection {
public:
  virtual ~connection() = default;

  virtual void send(const control::message& content) = 0;

  /// Until this is called, a peer that sends anything for the middleman is dropped.
  virtual void read_stream(stream_reader reader) = 0;
  virtual void write_stream(byte_view data) = 0;

  /// Closes, and tells the observer why.
  virtual void break_off(std::string reason) = 0;
  /// Closes without a word to the observer.
  virtual void close() = 0;

  virtual const endpoint& remote_address() const = 0;
  virtual std::string local_host() const = 0;
};

using connection_ptr = std::shared_ptr<connection>;

struct disconnection {
  std::string reason;
  /// The two sides have credentials of different clusters.
  bool distrusted = false;
};

class connection_observer {
public:
  /// Both sides have shown their credentials.
  virtual void on_secured(const connection_ptr& line) = 0;
  virtual void on_message(const connection_ptr& line, const control::message& content) = 0;
  virtual void on_closed(const connection_ptr& line, const disconnection& cause) = 0;

protected:
  ~connection_observer() = default;
};

} // namespace apiary::cluster
