#pragma once

#include "actors/cluster/connection.hpp"
#include "actors/cluster/frames.hpp"
#include "actors/cluster/limits.hpp"
#include "actors/cluster/tls.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

namespace apiary::cluster {

namespace asio = boost::asio;

/// Naming the executor saves a virtual call and a copy for each operation.
using executor = asio::io_context::executor_type;
using tcp_socket = asio::basic_stream_socket<asio::ip::tcp, executor>;
using timer = asio::steady_timer::rebind_executor<executor>::other;

/// A connection as frames in TLS over TCP.
class tls_connection final : public connection,
                             public std::enable_shared_from_this<tls_connection> {
public:
  tls_connection(tcp_socket socket, const credentials_ptr& credentials, side role,
                 connection_observer& observer);

  void start_dialing(const std::vector<endpoint>& addresses);
  void start_accepted();

  bool handshaking() const { return !closed_ && !tls_.secured(); }

  void send(const control::message& content) override;
  void read_stream(stream_reader reader) override { reader_ = std::move(reader); }
  void write_stream(byte_view data) override { write_frame(channel::middleman, data); }
  void break_off(std::string reason) override;
  void close() override;
  const endpoint& remote_address() const override { return remote_; }
  std::string local_host() const override;

private:
  /// Makes a completion handler that calls `next` unless the operation or the connection failed.
  template <class Next>
  auto then(Next next);

  void connected();

  void read_socket();
  void received(std::size_t size);
  void deliver(const frame_reader::contents& found);

  void write_frame(channel carried, byte_view data);
  void write_socket();

  void await_pulse();
  void pulse();

  connection_observer& observer_;
  tcp_socket socket_;
  timer pulse_timer_;
  endpoint remote_;
  tls_session tls_;
  frame_reader frames_;
  std::optional<stream_reader> reader_;

  bytes from_socket_;
  bytes decrypted_;
  /// Empty unless a write is under way.
  bytes to_socket_;

  std::size_t handshake_bytes_ = 0;
  limits::milliseconds silence_{0};
  bool wrote_since_pulse_ = false;
  bool closed_ = false;
};

} // namespace apiary::cluster
