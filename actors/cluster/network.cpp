#include "actors/cluster/network.hpp"

#include "actors/cluster/tls_connection.hpp"

#include <deque>
#include <future>

namespace apiary::cluster {

using asio::ip::tcp;
using boost::system::error_code;

/// Accepts and dials connections, and bounds what those without credentials can take.
class network::sockets : public std::enable_shared_from_this<sockets> {
public:
  sockets(const executor& loop, credentials_ptr credentials, connection_observer& observer)
      : acceptor_{loop}, round_timer_{loop}, credentials_{std::move(credentials)},
        observer_{observer} {}

  result<std::uint16_t> listen(const endpoint& where) {
    try {
      acceptor_ = {acceptor_.get_executor(), {asio::ip::make_address(where.host), where.port}};
      accept();
      return acceptor_.local_endpoint().port();
    } catch (const boost::system::system_error& failure) {
      return fail("{}", failure.code().message());
    }
  }

  connection_ptr dial(const std::vector<endpoint>& addresses) {
    auto line = add(tcp_socket{acceptor_.get_executor()}, side::dialing);
    line->start_dialing(addresses);
    return line;
  }

  void close() {
    closed_ = true;
    acceptor_ = acceptor{acceptor_.get_executor()};
    round_timer_.cancel();
    for (const auto& weak : lines_)
      if (const auto line = weak.lock())
        line->close();
  }

  bool closed() const { return closed_; }

private:
  using acceptor = asio::basic_socket_acceptor<tcp, executor>;

  std::shared_ptr<tls_connection> add(tcp_socket socket, side role) {
    std::erase_if(lines_, [](const auto& weak) { return weak.expired(); });
    auto line = std::make_shared<tls_connection>(std::move(socket), credentials_, role, observer_);
    lines_.push_back(line);
    return line;
  }

  void accept() {
    if (closed_)
      return;
    acceptor_.async_accept([self = shared_from_this()](error_code failure, tcp_socket socket) {
      if (!self->closed_)
        self->accepted(failure, std::move(socket));
    });
  }

  void accepted(const error_code& failure, tcp_socket socket) {
    std::erase_if(strangers_, [](const auto& weak) {
      const auto line = weak.lock();
      return !line || !line->handshaking();
    });
    if (failure) {
      // Descriptors have run out. Take some back from strangers, and do not spin on the error.
      keep_newest_strangers(strangers_.size() - strangers_.size() / 2);
      return rest();
    }
    const auto line = add(std::move(socket), side::accepting);
    line->start_accepted();
    strangers_.push_back(line);
    keep_newest_strangers(limits::pending_handshakes);
    if (++accepted_in_round_ == limits::accepts_per_round)
      return rest();
    accept();
  }

  void keep_newest_strangers(std::size_t count) {
    for (; strangers_.size() > count; strangers_.pop_front())
      strangers_.front().lock()->close();
  }

  void rest() {
    accepted_in_round_ = 0;
    round_timer_.expires_after(limits::accept_round);
    round_timer_.async_wait([self = shared_from_this()](error_code) { self->accept(); });
  }

  acceptor acceptor_;
  timer round_timer_;
  credentials_ptr credentials_;
  connection_observer& observer_;
  std::vector<std::weak_ptr<tls_connection>> lines_;
  /// The accepted lines that are still shaking hands, oldest first.
  std::deque<std::weak_ptr<tls_connection>> strangers_;
  int accepted_in_round_ = 0;
  bool closed_ = false;
};

network::network(event_loop& loop, credentials_ptr credentials, connection_observer& observer)
    : loop_{loop}, sockets_{std::make_shared<sockets>(loop.context().get_executor(),
                                                      std::move(credentials), observer)} {}

std::function<void()> network::unless_halted(std::function<void()> task) const {
  return [owner = sockets_, task = std::move(task)] {
    if (!owner->closed())
      task();
  };
}

void network::post(std::function<void()> task) {
  loop_.post(unless_halted(std::move(task)));
}

void network::post_after(limits::milliseconds delay, std::function<void()> task) {
  loop_.post_after(delay, unless_halted(std::move(task)));
}

void network::call(const std::function<void()>& task) {
  const auto job = std::make_shared<std::packaged_task<void()>>(task);
  auto done = job->get_future();
  loop_.post([job] { (*job)(); });
  done.get();
}

void network::halt() {
  call([this] { sockets_->close(); });
}

result<std::uint16_t> network::listen(const endpoint& where) {
  return sockets_->listen(where);
}

connection_ptr network::dial(const std::vector<endpoint>& addresses) {
  return sockets_->dial(addresses);
}

result<std::vector<endpoint>> network::resolve(const endpoint& where) {
  asio::io_context context;
  error_code failure;
  const auto found = tcp::resolver{context}.resolve(where.host, std::to_string(where.port),
                                                    tcp::resolver::numeric_service, failure);
  if (failure)
    return fail("{}", failure.message());
  std::vector<endpoint> addresses;
  for (const auto& entry : found)
    addresses.push_back({entry.endpoint().address().to_string(), where.port});
  return addresses;
}

} // namespace apiary::cluster
