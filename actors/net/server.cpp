// The sockets. Asio is slow to compile, so no other file in this folder includes it.

#include "actors/net/server.hpp"

#include "actors/net/outbox.hpp"
#include "actors/net/session.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <spdlog/spdlog.h>

#include <array>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

// Asio's calls that fill in an error code also return a copy of it, which looks unchecked.
// NOLINTBEGIN(bugprone-unused-return-value)
namespace apiary::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using std::chrono::steady_clock;

using strand = asio::strand<asio::io_context::executor_type>;
using strand_socket = tcp::socket::rebind_executor<strand>::other;
using strand_acceptor = tcp::acceptor::rebind_executor<strand>::other;
using strand_timer = asio::steady_timer::rebind_executor<strand>::other;

std::string to_string(const tcp::endpoint& endpoint) {
  asio::ip::address ip = endpoint.address();
  if (ip.is_v6() && ip.to_v6().is_v4_mapped())
    ip = asio::ip::make_address_v4(asio::ip::v4_mapped, ip.to_v6());
  return ip.is_v6() ? fmt::format("[{}]:{}", ip.to_string(), endpoint.port())
                    : fmt::format("{}:{}", ip.to_string(), endpoint.port());
}

text too_slow() {
  return text::literal("Too slow: the connection does not take what the server sends");
}

class connection;

/// What connections share with their server.
struct server_state {
  session_context context;
  play_callback on_play;

  /// The open connections, by their order of arrival.
  std::mutex mutex;
  std::map<std::uint64_t, std::shared_ptr<connection>> pending;
  std::map<std::uint64_t, std::shared_ptr<connection>> playing;
};

/// Joins a session to a socket, a timer and the game. Any thread may call its public functions;
/// all else runs on the socket's strand.
class connection final : public std::enable_shared_from_this<connection>, session::listener {
public:
  connection(server_state& shared, std::uint64_t number, strand_socket socket,
             const std::string& address)
      : shared_{&shared}, number_{number}, socket_{std::move(socket)},
        timer_{socket_.get_executor()},
        session_{shared.context, *this, address, steady_clock::now()},
        outbox_{std::make_shared<outbox>(address, shared.context.settings.max_queued_bytes,
                                         [this] { post([this] { drain_outbox(); }); })} {}

  void start() {
    post([this] { read(); });
  }

  void stop(const text& reason) {
    post([this, reason] {
      drain_outbox();
      session_.close(reason);
    });
  }

  /// Frees the socket at once: the reason gets one write, and no time to flush.
  void evict() {
    post([this] {
      session_.drop(text::literal("Too many clients are logging in"));
      settle();
      release();
    });
  }

private:
  /// Wraps a step for Asio. It keeps the connection alive, and is skipped after `release`.
  template <class Step>
  auto then(Step step) {
    return [self = shared_from_this(), step = std::move(step)](auto... outcome) {
      if (!self->socket_.is_open())
        return;
      step(outcome...);
      self->settle();
    };
  }

  void post(std::function<void()> step) {
    asio::post(timer_.get_executor(), then(std::move(step)));
  }

  void on_join(const profile& player, const protocol::client_information& information) override {
    {
      const std::scoped_lock lock{shared_->mutex};
      shared_->playing.insert(shared_->pending.extract(number_));
    }
    handler_ = shared_->on_play(outbox_, player, information);
    if (handler_)
      ++shared_->context.online_players;
  }

  void on_packet(protocol::serverbound::play_packet decoded, bytes raw) override {
    if (handler_)
      handler_->on_packet(std::move(decoded), std::move(raw));
  }

  // Reading goes on after the session ends. Closing a socket with unread bytes resets it, and the
  // client could lose the reason.
  void read() {
    socket_.async_read_some(
        asio::buffer(received_), then([this](error_code failure, std::size_t size) {
          if (failure) {
            input_ended_ = true;
            return session_.receive_end_of_stream();
          }
          session_.receive(std::span{received_}.first(size), steady_clock::now());
          read();
        }));
  }

  /// Starts a write, unless one is under way or there is nothing to write.
  void write() {
    if (!sending_.empty() || session_.output_size() == 0)
      return;
    sending_ = session_.take_output();
    write_rest();
  }

  void write_rest() {
    socket_.async_write_some(asio::buffer(sending_) + sent_,
                             then([this](error_code failure, std::size_t size) {
                               sent_ += size;
                               if (!failure && sent_ < sending_.size())
                                 return write_rest();
                               sending_ = bytes{};
                               sent_ = 0;
                               if (failure)
                                 session_.receive_end_of_stream();
                             }));
  }

  void drain_outbox() {
    auto [batches, kick, overflowed] = outbox_->take();
    for (const shared_bytes& batch : batches)
      session_.send(*batch);
    if (overflowed)
      session_.drop(too_slow());
    if (kick)
      session_.close(std::move(*kick));
  }

  /// Acts on whatever the last step changed.
  void settle() {
    if (!socket_.is_open())
      return;
    const std::size_t unsent = session_.output_size() + sending_.size() - sent_;
    if (unsent > shared_->context.settings.max_queued_bytes)
      session_.drop(too_slow());
    write();
    if (!session_.close_reason()) {
      outbox_->set_unsent(unsent);
      return wake_by(session_.deadline());
    }
    if (!flush_deadline_)
      leave_game();
    if (!sending_.empty())
      return wake_by(*flush_deadline_);
    if (input_ended_)
      return release();
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    wake_by(*flush_deadline_);
  }

  /// Every packet moves the deadline later, so the timer is left to fire early and be set again.
  void wake_by(time_point deadline) {
    if (deadline >= wake_time_)
      return;
    wake_time_ = deadline;
    timer_.expires_at(deadline);
    timer_.async_wait(then([this](error_code cancelled) {
      if (cancelled)
        return;
      wake_time_ = time_point::max();
      const time_point now = steady_clock::now();
      if (!flush_deadline_)
        session_.advance(now);
      else if (now >= *flush_deadline_)
        release();
    }));
  }

  void leave_game() {
    flush_deadline_ = steady_clock::now() + shared_->context.settings.flush_timeout;
    outbox_->close();
    if (const auto leaving = std::move(handler_)) {
      --shared_->context.online_players;
      leaving->on_close(*session_.close_reason());
    }
  }

  void release() {
    error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
    const std::scoped_lock lock{shared_->mutex};
    shared_->pending.erase(number_);
    shared_->playing.erase(number_);
  }

  server_state* shared_;
  std::uint64_t number_;
  strand_socket socket_;
  strand_timer timer_;
  session session_;
  std::shared_ptr<outbox> outbox_;
  std::unique_ptr<play_handler> handler_;

  std::array<std::uint8_t, 4096> received_{};
  bool input_ended_ = false;
  bytes sending_;
  std::size_t sent_ = 0;
  time_point wake_time_ = time_point::max();
  std::optional<time_point> flush_deadline_;
};

class listening_server final : public server {
public:
  listening_server(const options& settings, configuration_frames configuration,
                   play_callback on_play)
      : shared_{{settings, std::move(configuration)}, std::move(on_play)} {}

  ~listening_server() override { stop(text::translate("multiplayer.disconnect.server_shutdown")); }

  result<> listen() {
    const options& settings = shared_.context.settings;
    error_code failure;
    tcp::endpoint endpoint{tcp::v6(), settings.port};
    if (!settings.ip.empty())
      endpoint.address(asio::ip::make_address(settings.ip, failure));
    if (failure)
      return fail("Cannot listen on \"{}\": it is not an IP address", settings.ip);

    acceptor_.open(endpoint.protocol(), failure);
    if (failure && settings.ip.empty()) { // a machine without IPv6
      endpoint = {tcp::v4(), settings.port};
      acceptor_.open(endpoint.protocol(), failure);
    }
    error_code ignored;
    acceptor_.set_option(asio::ip::v6_only{false}, ignored);
    acceptor_.set_option(tcp::acceptor::reuse_address{true}, ignored);
    if (!failure)
      acceptor_.bind(endpoint, failure);
    if (!failure)
      acceptor_.listen(tcp::acceptor::max_listen_connections, failure);
    if (failure)
      return fail("Cannot listen on {}: {}", to_string(endpoint), failure.message());

    port_ = acceptor_.local_endpoint(ignored).port();
    accept();
    for (unsigned i = 0; i < std::max(settings.threads, 1U); ++i)
      threads_.emplace_back([this] { io_.run(); });
    return {};
  }

  [[nodiscard]] std::uint16_t port() const override { return port_; }

  void stop(text reason) override {
    if (threads_.empty())
      return;
    asio::post(retry_timer_.get_executor(), [this, reason = std::move(reason)] {
      error_code ignored;
      acceptor_.close(ignored);
      retry_timer_.cancel();
      const std::scoped_lock lock{shared_.mutex};
      for (const auto* connections : {&shared_.pending, &shared_.playing})
        for (const auto& [number, each] : *connections)
          each->stop(reason);
    });
    // The threads run out of work when the last connection is released.
    threads_.clear();
  }

private:
  void accept() {
    acceptor_.async_accept(asio::make_strand(io_),
                           [this](error_code failure, strand_socket socket) {
                             if (!acceptor_.is_open())
                               return;
                             if (failure)
                               return accept_later(failure);
                             accept_failing_ = false;
                             admit(std::move(socket));
                             accept();
                           });
  }

  /// Without a free descriptor, accepting again would fail at once, over and over.
  void accept_later(error_code failure) {
    if (!std::exchange(accept_failing_, true))
      spdlog::warn("Cannot accept connections for now: {}", failure.message());
    retry_timer_.expires_after(std::chrono::milliseconds{100});
    retry_timer_.async_wait([this](error_code /*cancelled*/) {
      if (acceptor_.is_open())
        accept();
    });
  }

  void admit(strand_socket socket) {
    error_code failure;
    const tcp::endpoint peer = socket.remote_endpoint(failure);
    if (failure) // it has left already
      return;
    socket.set_option(tcp::no_delay{true}, failure);
    const std::uint64_t number = next_number_++;
    const auto admitted =
        std::make_shared<connection>(shared_, number, std::move(socket), to_string(peer));

    const std::scoped_lock lock{shared_.mutex};
    shared_.pending.emplace(number, admitted);
    admitted->start();
    if (shared_.pending.size() > shared_.context.settings.max_pending_connections)
      shared_.pending.extract(shared_.pending.begin()).mapped()->evict();
  }

  asio::io_context io_;
  server_state shared_;
  strand_acceptor acceptor_{asio::make_strand(io_)};
  strand_timer retry_timer_{acceptor_.get_executor()};
  bool accept_failing_ = false;
  std::uint64_t next_number_ = 0;
  std::uint16_t port_ = 0;
  std::vector<std::jthread> threads_;
};

} // namespace

result<std::unique_ptr<server>> server::start(const options& settings, const game_data& data,
                                              play_callback on_play) {
  auto configuration = encode_configuration(data, settings.compression_threshold);
  if (!configuration)
    return tl::unexpected{configuration.error()};
  auto started =
      std::make_unique<listening_server>(settings, std::move(*configuration), std::move(on_play));
  if (const auto listening = started->listen(); !listening)
    return tl::unexpected{listening.error()};
  return started;
}

} // namespace apiary::net
// NOLINTEND(bugprone-unused-return-value)
