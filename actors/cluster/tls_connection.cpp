#include "actors/cluster/tls_connection.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/write.hpp>

namespace apiary::cluster {

namespace {

using boost::system::error_code;

constexpr std::size_t handshake_buffer_bytes = 2 * limits::kib;
constexpr std::size_t buffer_bytes = 256 * limits::kib;
/// An output buffer that a burst has grown beyond this is given back.
constexpr std::size_t kept_output_bytes = 4 * limits::mib;

/// Left to itself, Asio writes at most 64 KiB with one system call.
std::size_t all_at_once(const error_code& failure, std::size_t) {
  return failure ? 0 : std::numeric_limits<int>::max();
}

std::string describe(const error_code& failure) {
  return failure == asio::error::eof ? "the connection was closed" : failure.message();
}

} // namespace

tls_connection::tls_connection(tcp_socket socket, const credentials_ptr& credentials, side role,
                               connection_observer& observer)
    : observer_{observer}, socket_{std::move(socket)}, pulse_timer_{socket_.get_executor()},
      tls_{credentials, role} {}

template <class Next>
auto tls_connection::then(Next next) {
  return [self = shared_from_this(), next](const error_code& failure, const auto&... outcome) {
    if (failure)
      self->break_off(describe(failure));
    else if (!self->closed_)
      next(outcome...);
  };
}

// -- Opening and closing --------------------------------------------------------------------------

void tls_connection::start_dialing(const std::vector<endpoint>& addresses) {
  std::vector<asio::ip::tcp::endpoint> candidates;
  for (const auto& [host, port] : addresses) {
    error_code malformed;
    if (const auto address = asio::ip::make_address(host, malformed); !malformed)
      candidates.emplace_back(address, port);
  }
  asio::async_connect(socket_, candidates, then([this](const auto&) { connected(); }));
  await_pulse();
}

void tls_connection::start_accepted() {
  connected();
  await_pulse();
}

void tls_connection::connected() {
  // If the peer is gone already, the first read says so.
  error_code ignored;
  ignored = socket_.set_option(asio::ip::tcp::no_delay{true}, ignored);
  ignored = socket_.non_blocking(true, ignored);
  const auto remote = socket_.remote_endpoint(ignored);
  remote_ = {remote.address().to_string(), remote.port()};
  write_socket();
  read_socket();
}

std::string tls_connection::local_host() const {
  error_code ignored;
  return socket_.local_endpoint(ignored).address().to_string();
}

void tls_connection::close() {
  closed_ = true;
  error_code ignored;
  ignored = socket_.close(ignored);
  pulse_timer_.cancel();
  if (const auto reader = std::exchange(reader_, std::nullopt))
    reader->on_end();
}

void tls_connection::break_off(std::string reason) {
  if (closed_)
    return;
  close();
  observer_.on_closed(shared_from_this(), {std::move(reason), tls_.distrusted()});
}

// -- Reading --------------------------------------------------------------------------------------

void tls_connection::read_socket() {
  // A stranger is not worth big buffers.
  from_socket_.resize(tls_.secured() ? buffer_bytes : handshake_buffer_bytes);
  socket_.async_read_some(asio::buffer(from_socket_),
                          then([this](std::size_t size) { received(size); }));
}

void tls_connection::received(std::size_t size) {
  const bool was_secured = tls_.secured();
  handshake_bytes_ += was_secured ? 0 : size;
  if (handshake_bytes_ > limits::handshake_bytes)
    return break_off("the handshake was too long");

  decrypted_.resize(from_socket_.size() + tls_session::record_bytes);
  const auto plain = tls_.decrypt({from_socket_.data(), size}, decrypted_);
  // After a failure this sends the alert that tells the peer why.
  write_socket();
  if (!plain)
    return break_off(plain.error().message);
  if (!tls_.secured())
    return read_socket();

  silence_ = {};
  if (!was_secured)
    observer_.on_secured(shared_from_this());
  const auto contents = frames_.read(*plain);
  if (!contents)
    return break_off(contents.error().message);
  deliver(*contents);
  if (!closed_)
    read_socket();
}

// Messages come first, because one of them may be what admits the stream.
void tls_connection::deliver(const frame_reader::contents& found) {
  for (const auto& data : found.messages) {
    if (const auto content = control::decode(data); !content)
      break_off("it sent a malformed message");
    else if (!closed_)
      observer_.on_message(shared_from_this(), *content);
  }
  for (const auto part : found.stream) {
    if (!reader_)
      return break_off("it sent data before it was admitted");
    reader_->on_data(part);
  }
}

// -- Writing --------------------------------------------------------------------------------------

void tls_connection::send(const control::message& content) {
  write_frame(channel::control, control::encode(content));
}

void tls_connection::write_frame(channel carried, byte_view data) {
  if (closed_)
    return;
  tls_.encrypt(make_frame_header(carried, data.size()));
  if (!data.empty())
    tls_.encrypt(data);
  write_socket();
}

void tls_connection::write_socket() {
  if (!to_socket_.empty() || tls_.output().empty())
    return;
  to_socket_.swap(tls_.output());
  wrote_since_pulse_ = true;
  const auto written = [this](std::size_t) {
    to_socket_.clear();
    if (to_socket_.capacity() > kept_output_bytes)
      to_socket_ = bytes{};
    write_socket();
  };
  asio::async_write(socket_, asio::buffer(to_socket_), all_at_once, then(written));
}

// -- Liveness -------------------------------------------------------------------------------------

void tls_connection::await_pulse() {
  pulse_timer_.expires_after(limits::pulse);
  pulse_timer_.async_wait(then([this] { pulse(); }));
}

// Silence is counted in pulses, not read from the clock. So a stall of this process, however long,
// is never blamed on the peer.
void tls_connection::pulse() {
  const auto certain_silence = std::exchange(silence_, silence_ + limits::pulse);
  if (!tls_.secured() && certain_silence >= limits::handshake_time)
    return break_off("the handshake timed out");
  if (tls_.secured() && certain_silence >= limits::silence)
    return break_off(fmt::format("it was silent for {} ms", certain_silence.count()));
  if (tls_.secured() && !std::exchange(wrote_since_pulse_, false) && to_socket_.empty())
    write_frame(channel::middleman, {});
  await_pulse();
}

} // namespace apiary::cluster
