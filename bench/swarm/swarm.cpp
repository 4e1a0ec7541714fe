#include "bench/swarm/swarm.hpp"

#include "bench/swarm/bot.hpp"
#include "bench/swarm/loopback.hpp"
#include "protocol/assert.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <deque>

namespace apiary::bench {
namespace {

using swarm_clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds client_tick{50};
/// Real clients do not step all at once, so each tick is divided among them.
constexpr std::size_t slots_per_tick = 10;

std::chrono::duration<double> cpu_of_this_thread() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec};
}

} // namespace

class swarm::hive {
public:
  explicit hive(const plan& wanted) : wanted_{wanted} {}
  hive(const hive&) = delete;
  hive& operator=(const hive&) = delete;

  ~hive() {
    for (const auto& one : members_)
      close(one.socket);
    close(events_);
  }

  /// Waits a moment for the sockets, and does what is due.
  const tally& turn() {
    std::array<epoll_event, 128> ready{};
    const int count = epoll_wait(events_, ready.data(), ready.size(), 1);
    for (const auto& event : std::span{ready}.first(std::max(count, 0)))
      read(*static_cast<member*>(event.data.ptr));

    const std::chrono::duration<double> age = swarm_clock::now() - started_;
    while (std::ssize(members_) < wanted_.size
           && static_cast<double>(members_.size()) <= age.count() * wanted_.joins_per_second)
      add_member();
    for (const auto due = static_cast<std::size_t>(age / client_tick * slots_per_tick); slot_ < due;
         ++slot_)
      step(slot_ % slots_per_tick, due - slot_ <= slots_per_tick);
    counts_.cpu = cpu_of_this_thread();
    return counts_;
  }

private:
  struct member {
    bot mind;
    int socket = -1;
    /// The start of a frame.
    bytes unread;
  };

  void add_member() {
    const auto number = members_.size();
    auto& added =
        members_.emplace_back(member{bot{fmt::format("{}{}", wanted_.prefix, number), wanted_.port,
                                         static_cast<float>(number * 137 % 360), *wanted_.speaks},
                                     socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)});
    const auto server = on_loopback(wanted_.port);
    const int on = 1;
    setsockopt(added.socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    epoll_event wanted{EPOLLIN, {&added}};
    if (connect(added.socket, reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0
        || epoll_ctl(events_, EPOLL_CTL_ADD, added.socket, &wanted) != 0)
      drop(added);
    else
      write(added);
  }

  void step(std::size_t slot, bool is_in_time) {
    for (auto index = slot; index < members_.size(); index += slots_per_tick) {
      auto& one = members_[index];
      if (one.socket < 0 || !one.mind.is_in_world())
        continue;
      ++counts_.steps_due;
      if (!is_in_time || !one.mind.output().empty())
        continue;
      one.mind.walk();
      write(one);
      ++counts_.steps;
    }
  }

  void read(member& one) {
    buffer_.resize(std::max(buffer_.size(), 2 * one.unread.size()));
    std::ranges::copy(one.unread, buffer_.begin());
    const auto size = recv(one.socket, &buffer_[one.unread.size()],
                           buffer_.size() - one.unread.size(), MSG_DONTWAIT);
    if (size <= 0)
      return size < 0 && errno == EAGAIN ? void() : drop(one);
    counts_.bytes_received += size;
    one.mind.decrypt(std::span{buffer_}.subspan(one.unread.size(), static_cast<std::size_t>(size)));
    const bool was_in_world = one.mind.is_in_world();
    const auto stream =
        std::span{buffer_}.first(one.unread.size() + static_cast<std::size_t>(size));
    const auto rest = stream.subspan(one.mind.receive(stream));
    one.unread.assign(rest.begin(), rest.end());
    counts_.in_world += static_cast<int>(one.mind.is_in_world() && !was_in_world);
    write(one);
  }

  static void write(member& one) {
    auto& output = one.mind.output();
    if (const auto sent = output.empty() ? 0
                                         : send(one.socket, output.data(), output.size(),
                                                MSG_DONTWAIT | MSG_NOSIGNAL);
        sent > 0)
      output.erase(output.begin(), output.begin() + sent);
  }

  void drop(member& one) {
    close(std::exchange(one.socket, -1));
    ++counts_.dropped;
  }

  const plan& wanted_;
  const swarm_clock::time_point started_ = swarm_clock::now();
  const int events_ = epoll_create1(EPOLL_CLOEXEC);
  std::deque<member> members_;
  bytes buffer_ = bytes(std::size_t{256} << 10U);
  std::size_t slot_ = 0;
  tally counts_;
};

swarm::swarm(plan wanted)
    : wanted_{std::move(wanted)}, thread_{[this](const std::stop_token& stop) {
        pthread_setname_np(pthread_self(), "swarm");
        for (hive bots{wanted_}; !stop.stop_requested();) {
          const auto& now = bots.turn();
          const std::scoped_lock lock{mutex_};
          tally_ = now;
        }
      }} {}

swarm::tally swarm::count() const {
  const std::scoped_lock lock{mutex_};
  return tally_;
}

bool swarm::await_arrival(std::chrono::seconds patience) const {
  for (const auto deadline = swarm_clock::now() + patience;
       count().dropped == 0 && swarm_clock::now() < deadline;
       std::this_thread::sleep_for(client_tick))
    if (count().in_world == wanted_.size)
      return true;
  return false;
}

} // namespace apiary::bench
