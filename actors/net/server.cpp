// The sockets. Asio is slow to compile, so no other file in this folder includes it.

#include "actors/net/server.hpp"

#include "actors/net/binding.hpp"
#include "actors/net/cipher_queue.hpp"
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

origin origin_of(const tcp::endpoint& endpoint) {
  return {canonical_ip(endpoint.address().to_string()).value(), endpoint.port()};
}

text too_slow() {
  return text::literal("Too slow: the connection does not take what the server sends");
}

class connection;

/// What connections share with their server.
struct server_state {
  session_context context;
  server::application_callback on_applicant;
  play_callback on_play;
  std::atomic<std::uint64_t> bytes_sent = 0;
  std::atomic<std::uint64_t> bytes_received = 0;
  cipher_queue ciphers;

  mutable std::mutex mutex;
  /// The open ones, by their order of arrival.
  std::map<std::uint64_t, std::shared_ptr<connection>> connections;
  turnstile counts;
};

/// Joins a session to a socket, a timer and the game. Any thread may call its public functions;
/// all else runs on the socket's strand.
class connection final : public std::enable_shared_from_this<connection>, session::listener {
public:
  connection(server_state& shared, std::uint64_t number, strand_socket socket, const origin& peer)
      : shared_{&shared}, number_{number}, socket_{std::move(socket)},
        timer_{socket_.get_executor()}, session_{shared.context, *this, peer, steady_clock::now()},
        outbox_{std::make_shared<outbox>(shared.context.settings.max_queued_bytes,
                                         [this] { post([this] { drain_outbox(); }); })} {}

  void start() {
    post([this] {
      session_.start();
      read();
    });
  }

  void hear(verdict given) {
    post([this, given = std::move(given)] { session_.hear(given, steady_clock::now()); });
  }

  std::size_t queued_bytes() const { return outbox_->queued_bytes(); }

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

  bool claim_address(const std::string& ip) override {
    const std::scoped_lock lock{shared_->mutex};
    return shared_->counts.claim(
        number_, ip,
        static_cast<std::size_t>(shared_->context.settings.rules.connections_per_address));
  }

  void on_progress(turnstile::progress reached) override {
    const std::scoped_lock lock{shared_->mutex};
    shared_->counts.advance(number_, reached);
  }

  void on_applicant(applicant asking) override {
    shared_->on_applicant(number_, std::move(asking));
  }

  void on_join(const guest& player, const protocol::client_information& information) override {
    handler_ = shared_->on_play(outbox_, player, information);
  }

  bool is_operator() const override { return outbox_->is_operator(); }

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
          shared_->bytes_received += size;
          session_.receive(std::span{received_}.first(size), steady_clock::now());
          read();
        }));
  }

  /// Starts a write, unless one is under way or there is nothing to write.
  void write() {
    if (!sending_.empty() || session_.output_size() == 0)
      return;
    sending_ = session_.take_output();
    const auto job = session_.cipher_job(sending_);
    // A last word may get no second turn, and a short one is not worth the wait.
    constexpr std::size_t least_queued = 128;
    if (job && job->data.size() >= least_queued && !session_.close_reason())
      return encrypt_with_others(*job);
    if (job)
      job->cipher->apply(job->data);
    write_rest();
  }

  /// The queue's turn comes after the steps that are waiting, and so after the frame's other
  /// writes.
  void encrypt_with_others(protocol::stream_cipher::job job) {
    const auto send = [self = shared_from_this()] {
      self->post([&own = *self] { own.write_rest(); });
    };
    if (shared_->ciphers.add(job, send))
      asio::post(socket_.get_executor().get_inner_executor(),
                 [shared = shared_] { shared->ciphers.run(); });
  }

  void write_rest() {
    socket_.async_write_some(asio::buffer(sending_) + sent_,
                             then([this](error_code failure, std::size_t size) {
                               sent_ += size;
                               shared_->bytes_sent += size;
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
    if (const auto leaving = std::move(handler_))
      leaving->on_close(*session_.close_reason());
  }

  void release() {
    error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
    const std::scoped_lock lock{shared_->mutex};
    shared_->connections.erase(number_);
    shared_->counts.leave(number_);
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
  listening_server(const options& settings, configuration_frames configuration)
      : shared_{{settings, std::move(configuration)}} {}

  ~listening_server() override { stop(text::translate("multiplayer.disconnect.server_shutdown")); }

  result<> listen() {
    const options& settings = shared_.context.settings;
    return take_port(acceptor_, {settings.ip, settings.port}).map([this](std::uint16_t taken) {
      port_ = taken;
    });
  }

  void start(application_callback on_applicant, play_callback on_play) override {
    shared_.on_applicant = std::move(on_applicant);
    shared_.on_play = std::move(on_play);
    accept();
    for (unsigned i = 0; i < std::max(shared_.context.settings.threads, 1U); ++i)
      threads_.emplace_back([this] { io_.run(); });
  }

  void answer(std::uint64_t ticket, verdict given) override {
    const std::scoped_lock lock{shared_.mutex};
    if (const auto found = shared_.connections.find(ticket); found != shared_.connections.end())
      found->second->hear(std::move(given));
  }

  void show_players(std::int32_t online, std::vector<profile> sample) override {
    shared_.context.show_players(online, std::move(sample));
  }

  [[nodiscard]] traffic measure() const override {
    const std::scoped_lock lock{shared_.mutex};
    traffic now{shared_.connections.size(), 0, shared_.bytes_sent, shared_.bytes_received};
    for (const auto& [number, each] : shared_.connections)
      now.unsent_bytes += each->queued_bytes();
    return now;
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
      for (const auto& [number, each] : shared_.connections)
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
    const tcp::endpoint remote = socket.remote_endpoint(failure);
    if (failure) // it has left already
      return;
    socket.set_option(tcp::no_delay{true}, failure);
    const std::uint64_t number = next_number_++;
    const auto peer = origin_of(remote);
    const auto admitted = std::make_shared<connection>(shared_, number, std::move(socket), peer);

    const std::scoped_lock lock{shared_.mutex};
    shared_.connections.emplace(number, admitted);
    shared_.counts.enter(number, peer.ip);
    admitted->start();
    if (const auto displaced =
            shared_.counts.displace(shared_.context.settings.max_pending_connections))
      shared_.connections.at(*displaced)->evict();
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

result<std::unique_ptr<server>> server::bind(const options& settings, const game_data& data) {
  auto configuration = encode_configuration(data, settings.compression_threshold);
  if (!configuration)
    return tl::unexpected{configuration.error()};
  auto started = std::make_unique<listening_server>(settings, std::move(*configuration));
  if (const auto listening = started->listen(); !listening)
    return tl::unexpected{listening.error()};
  return started;
}

} // namespace apiary::net
// NOLINTEND(bugprone-unused-return-value)
