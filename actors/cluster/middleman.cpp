#include "actors/cluster/middleman.hpp"

#include "protocol/assert.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/io/basp_broker.hpp>
#include <caf/io/datagram_servant.hpp>
#include <caf/io/doorman.hpp>
#include <caf/io/middleman.hpp>
#include <caf/io/scribe.hpp>
#include <caf/scheduler/abstract_coordinator.hpp>

namespace apiary::cluster {

namespace {

namespace io = caf::io;
using io::network::native_socket;

/// After so many messages the middleman gives sockets and heartbeats a turn.
constexpr std::size_t messages_per_turn = 16;

/// Runs the middleman's broker on the event loop, and refuses to open sockets for it.
class loop_multiplexer final : public io::network::multiplexer {
public:
  explicit loop_multiplexer(caf::actor_system* system) : multiplexer{system} {}

  event_loop& loop() { return loop_; }

  void run() override {
    loop_.run();
    // CAF never closes a broker's mailbox. A late message from the link actor would keep that
    // actor's thread alive, and the actor system's destructor would wait for it for ever.
    const auto broker = broker_of(system());
    caf::actor_cast<caf::scheduled_actor*>(broker)->scheduled_actor::cleanup({}, this);
  }

  void run_once() override { loop_.run_one(); }
  bool try_run_once() override { return loop_.poll_one(); }

  supervisor_ptr make_supervisor() override { return std::make_unique<finisher>(loop_); }

  /// Takes over a reference to `job`.
  void exec_later(caf::resumable* job) override {
    const auto type = job->subtype();
    if (type == caf::resumable::io_actor || type == caf::resumable::function_object)
      schedule({job, false});
    else
      system().scheduler().enqueue(job);
  }

  caf::expected<io::scribe_ptr> new_tcp_scribe(const std::string&, std::uint16_t) override {
    return caf::sec::cannot_connect_to_node;
  }
  caf::expected<io::doorman_ptr> new_tcp_doorman(std::uint16_t, const char*, bool) override {
    return caf::sec::cannot_open_port;
  }
  caf::expected<io::datagram_servant_ptr> new_remote_udp_endpoint(const std::string&,
                                                                  std::uint16_t) override {
    return caf::sec::cannot_connect_to_node;
  }
  caf::expected<io::datagram_servant_ptr> new_local_udp_endpoint(std::uint16_t, const char*,
                                                                 bool) override {
    return caf::sec::cannot_open_port;
  }

  // These have no way to report a failure.
  io::scribe_ptr new_scribe(native_socket) override { refuse_socket(); }
  io::doorman_ptr new_doorman(native_socket) override { refuse_socket(); }
  io::datagram_servant_ptr new_datagram_servant(native_socket) override { refuse_socket(); }
  io::datagram_servant_ptr
  new_datagram_servant_for_endpoint(native_socket, const io::network::ip_endpoint&) override {
    refuse_socket();
  }

private:
  /// The middleman ends its thread by destroying this.
  class finisher final : public supervisor {
  public:
    explicit finisher(event_loop& loop) : loop_{loop} {}
    ~finisher() override { loop_.finish(); }

  private:
    event_loop& loop_;
  };

  [[noreturn]] static void refuse_socket() {
    broken_invariant("the middleman of a cluster is given no raw socket");
  }

  void schedule(caf::intrusive_ptr<caf::resumable> job) {
    loop_.post([this, job = std::move(job)] {
      if (job->resume(this, messages_per_turn) == caf::resumable::resume_later)
        schedule(job);
    });
  }

  event_loop loop_;
};

/// What the broker takes for a socket.
class connection_scribe final : public io::scribe {
public:
  connection_scribe(loop_multiplexer& backend, const connection_ptr& line)
      : scribe{next_handle()}, backend_{backend}, line_{line}, remote_{line->remote_address()} {}

  void take(byte_view data) {
    if (!reading_) {
      early_.insert(early_.end(), data.begin(), data.end());
      return;
    }
    while (!data.empty() && !detached()) {
      const auto size = std::min(data.size(), wanted_ - input_.size());
      const auto* first = reinterpret_cast<const char*>(data.data());
      input_.insert(input_.end(), first, first + size);
      data = data.subspan(size);
      if (input_.size() == wanted_) {
        consume(&backend_, input_.data(), input_.size());
        input_.clear();
      }
    }
  }

  void end() {
    ended_ = true;
    later([this] { catch_up(); });
  }

  /// The broker's protocol always asks for an exact count: a header, or the payload it declares.
  void configure_read(io::receive_policy::config policy) override {
    ensure(policy.first == io::receive_policy_flag::exactly, "the broker reads exact counts");
    if (std::exchange(wanted_, policy.second) == 0)
      later([this] { catch_up(); });
  }

  void flush() override {
    if (const auto line = line_.lock(); line && !output_.empty())
      line->write_stream({reinterpret_cast<const std::uint8_t*>(output_.data()), output_.size()});
    output_.clear();
  }

  void graceful_shutdown() override {
    later([this] {
      if (const auto line = line_.lock())
        line->break_off("CAF rejected the connection");
    });
    detach(&backend_, false);
  }

  std::vector<char>& rd_buf() override { return input_; }
  std::vector<char>& wr_buf() override { return output_; }
  std::string addr() const override { return remote_.host; }
  std::uint16_t port() const override { return remote_.port; }

  // Flow control is done above the broker, which neither pauses a socket nor counts its writes.
  void add_to_loop() override {}
  void remove_from_loop() override {}
  void ack_writes(bool) override {}

private:
  static io::connection_handle next_handle() {
    static std::atomic<std::int64_t> last = 0;
    return io::connection_handle::from_int(++last);
  }

  /// Neither the broker nor the connection may be entered from within its own call.
  void later(std::function<void()> task) {
    backend_.loop().post([keep = io::scribe_ptr{this}, task = std::move(task)] { task(); });
  }

  /// The broker gets this scribe by message, so data and even the end can come before it is ready.
  void catch_up() {
    if (wanted_ == 0)
      return;
    reading_ = true;
    take(std::exchange(early_, {}));
    if (ended_)
      detach(&backend_, true);
  }

  loop_multiplexer& backend_;
  std::weak_ptr<connection> line_;
  endpoint remote_;
  std::vector<char> input_;
  std::vector<char> output_;
  bytes early_;
  /// Zero until the broker has this scribe.
  std::size_t wanted_ = 0;
  bool reading_ = false;
  bool ended_ = false;
};

loop_multiplexer& multiplexer_of(caf::actor_system& system) {
  auto* backend = system.has_middleman()
                      ? dynamic_cast<loop_multiplexer*>(&system.middleman().backend())
                      : nullptr;
  ensure(backend, "the actor system was set up by cluster::configure");
  return *backend;
}

} // namespace

void load_middleman(caf::actor_system_config& config) {
  config.load<io::middleman, loop_multiplexer>();
  // Otherwise it deserialises on the scheduler's workers, which may all be busy.
  config.set("middleman.workers", 0);
}

caf::actor broker_of(caf::actor_system& system) {
  return system.middleman().named_broker<io::basp_broker>(caf::atom("BASP"));
}

event_loop& loop_of(caf::actor_system& system) {
  return multiplexer_of(system).loop();
}

io::scribe_ptr make_scribe(caf::actor_system& system, const connection_ptr& line) {
  auto made = caf::make_counted<connection_scribe>(multiplexer_of(system), line);
  line->read_stream({[made](byte_view data) { made->take(data); }, [made] { made->end(); }});
  return made;
}

} // namespace apiary::cluster
