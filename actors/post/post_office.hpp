#pragma once

#include "actors/post/mail_tray.hpp"
#include "actors/post/trace.hpp"
#include "world/base/jobs.hpp"
#include "world/cell/participant.hpp"
#include "world/cell/rule_book.hpp"
#include "world/cell/sealed_message.hpp"

#include <absl/container/flat_hash_map.h>

#include <map>
#include <mutex>

namespace apiary {

class post_office;

/// Puts a message in an actor's mailbox. Any thread may call it.
using mailbox = std::function<void(message&&)>;

/// What runs a node's actors: CAF in the server, a seeded scheduler in tests.
class actor_runtime {
public:
  virtual ~actor_runtime() = default;

  /// The actor is to pass each of its messages to `office.process`, until that returns false.
  virtual mailbox spawn(post_office& office, std::unique_ptr<participant> logic) = 0;
  virtual worker_pool& pool() = 0;
  /// Threads that take only the time that `pool` leaves over.
  virtual worker_pool& background_pool() = 0;

  /// Since some fixed moment.
  virtual std::chrono::nanoseconds now() const = 0;
  /// Has `action` called at that time, or soon after.
  virtual void call_at(std::chrono::nanoseconds time, std::function<void()> action) = 0;
};

/// What carries batches to other nodes. No call blocks.
class transport {
public:
  virtual ~transport() = default;

  /// Batches keep their order, except that those in `bulk` may be overtaken by the others.
  virtual void send(node_number to, bytes batch, bool bulk) = 0;
  /// Whether some node has fallen behind what it was sent.
  virtual bool congested() const = 0;
};

/// Reads along with what the clock and the dimensions take and send, on their threads.
class mail_watcher {
public:
  virtual ~mail_watcher() = default;

  virtual void on_taken(const message& mail) = 0;
  virtual void on_sent(const message& mail) = 0;
};

/// Delivers a node's mail, and is the only part of a node that knows which actors are local.
///
/// Local mail is moved. That for other nodes is sealed, and goes in batches. What cells send is
/// held until none of the node's cells has mail left to read; so a round costs a batch for each
/// pair of nodes, however many cells they run.
class post_office {
public:
  post_office(node_number self, const rule_book& book, actor_runtime& runtime,
              trace_recorder& recorder);

  node_number node() const { return self_; }
  const rule_book& book() const { return book_; }
  actor_runtime& runtime() const { return runtime_; }

  /// Until then, no mail comes from other nodes or goes to them. Afterwards, only that of this
  /// run of the host.
  void connect(transport& link, std::uint64_t run_id);
  bool congested() const;

  /// To be called before any actor starts.
  void watch(std::shared_ptr<mail_watcher> watcher) { watcher_ = std::move(watcher); }
  /// How many messages the node's actors have yet to take.
  std::size_t unread() const;

  /// Starts an actor. Dimensions, cells and land makers start with their first message instead.
  void add(std::unique_ptr<participant> logic);

  /// Ends the actors that hold the world, and drops mail of earlier epochs for their successors.
  /// Any message of a later epoch does the same.
  void begin_epoch(std::uint32_t epoch);

  /// Sends a message from outside any actor. One for an actor that has ended is dropped.
  void post(message mail);
  result<> receive_batch(byte_view batch);

  /// Lets an actor take its mail, and sends what it sent. Returns false if it has ended.
  bool process(participant& logic, delivery& arrived);

  /// To be called when the transport is no longer congested.
  void resume();

  /// From now on, all mail is dropped.
  void close();

private:
  using lock = std::unique_lock<std::mutex>;

  using shared_mailbox = std::shared_ptr<const mailbox>;

  struct recipient {
    shared_mailbox deliver;
    std::size_t unread = 0;
  };

  /// Returns the event for the trace, if one is being recorded.
  std::optional<trace_event> hand_in(participant& logic, message& mail);

  /// Seals what is for other nodes, which takes too long to be done under the lock.
  std::vector<sealed_message> take_outbound(std::vector<message>& mails) const;

  /// Sends all that one sender has sent. `was_cell` says that a cell has read a message.
  void dispatch(lock held, std::vector<message> local, std::vector<sealed_message> outbound,
                bool was_cell = false);

  /// These take the lock as proof that it is held.
  bool is_current(const lock& held, address to, std::uint32_t epoch);
  void flush(const lock& held);
  void begin_epoch(const lock& held, std::uint32_t epoch);
  recipient* find_mailbox(const message& mail);
  /// Null unless this mail starts its receiver.
  std::unique_ptr<participant> make_receiver(const message& mail);

  const node_number self_;
  std::atomic<std::uint64_t> run_id_ = 0;
  const rule_book& book_;
  actor_runtime& runtime_;
  trace_recorder& recorder_;
  std::shared_ptr<mail_watcher> watcher_;

  mutable std::mutex mutex_;
  transport* transport_ = nullptr;
  bool closed_ = false;
  std::uint32_t epoch_ = 0;
  absl::flat_hash_map<address, recipient> mailboxes_;
  std::map<node_number, std::vector<sealed_message>> outgoing_;
  std::size_t unread_by_cells_ = 0;
};

} // namespace apiary
