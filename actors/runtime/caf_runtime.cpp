#include "actors/runtime/caf_runtime.hpp"

#include "actors/runtime/lent_thread.hpp"
#include "actors/runtime/timer_thread.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/scheduler/abstract_coordinator.hpp>
#include <caf/send.hpp>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <mutex>
#include <optional>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>

// The count of references that orders an actor's destruction is kept inside CAF, out of sight.
extern "C" [[gnu::visibility("default")]] const char* __tsan_default_suppressions() {
  return "race:caf/actor_storage.hpp\n"
         "race:caf::scheduled_actor::~scheduled_actor\n"
         "race:std::_Hashtable<caf::group\n";
}
#endif

// Neither leaves the process in this form: the post office encodes what goes to other nodes.
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(apiary::delivery)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(std::function<void()>)

namespace apiary {
namespace {

// CAF is not instrumented, so ThreadSanitizer must be told of the order that its queues give.
#ifdef __SANITIZE_THREAD__
void note_sent(void* queue) {
  __tsan_release(queue);
}
void note_taken(void* queue) {
  __tsan_acquire(queue);
}
#else
void note_sent(void* /*queue*/) {}
void note_taken(void* /*queue*/) {}
#endif

/// Encoding checkpoints and generating land are to take only the time that ticks leave over.
void lower_thread_priority() {
  // With more, they would get nowhere on a machine that other programs keep busy.
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), niceness);
}

bool is_actor_plugin(address actor) {
  return actor.kind == role::plugin && actor != switchboard_address;
}

bool has_own_thread(address actor) {
  return actor.kind == role::store || actor.kind == role::maker || actor.kind == role::monitor
         || actor == doorman_address || is_actor_plugin(actor);
}

class basic_actor : public caf::event_based_actor {
public:
  explicit basic_actor(caf::actor_config& config) : event_based_actor{config} {
    // CAF would let the actor die quietly, and every barrier would then wait for it.
    set_exception_handler([](std::exception_ptr& thrown) -> caf::error {
      try {
        std::rethrow_exception(thrown);
      } catch (const std::exception& failure) {
        broken_invariant(fmt::format("an actor has thrown: {}", failure.what()));
      }
    });
  }

  void enqueue(caf::mailbox_element_ptr mail, caf::execution_unit* unit) override {
    note_sent(this);
    event_based_actor::enqueue(std::move(mail), unit != nullptr ? unit : lent_thread::vacant());
  }

  caf::invoke_message_result consume(caf::mailbox_element& mail) override {
    note_taken(this);
    const auto outcome = event_based_actor::consume(mail);
    note_sent(this);
    return outcome;
  }
};

/// Ends when its post office lets go of it.
class participant_actor final : public basic_actor {
public:
  participant_actor(caf::actor_config& config, post_office* office,
                    std::unique_ptr<participant> logic)
      : basic_actor{config}, office_{office}, logic_{std::move(logic)} {}

  caf::behavior make_behavior() override {
    note_sent(this);
    if (has_own_thread(logic_->self()))
      pthread_setname_np(pthread_self(), to_string(logic_->self()).c_str());
    if (logic_->self() == scribe_address || logic_->self().kind == role::maker)
      lower_thread_priority();
    return {[this](delivery& arrived) {
      if (logic_ && !office_->process(*logic_, arrived))
        logic_.reset();
    }};
  }

private:
  post_office* office_;
  std::unique_ptr<participant> logic_;
};

/// Calls the functions that it is sent.
class calling_actor final : public basic_actor {
public:
  using basic_actor::basic_actor;

  caf::behavior make_behavior() override {
    note_sent(this);
    return {[](const std::function<void()>& action) { action(); }};
  }
};

class helping_job final : public caf::resumable, public caf::ref_counted {
public:
  explicit helping_job(std::function<void()> help) : help_{std::move(help)} { note_sent(this); }

  resume_result resume(caf::execution_unit* /*unit*/, std::size_t /*throughput*/) override {
    note_taken(this);
    std::exchange(help_, nullptr)();
    return done;
  }

  void intrusive_ptr_add_ref_impl() override { ref(); }
  void intrusive_ptr_release_impl() override { deref(); }

private:
  std::function<void()> help_;
};

class caf_pool final : public worker_pool {
public:
  explicit caf_pool(caf::actor_system& system) : workers_{system.scheduler()} {}

  std::size_t size() const override { return workers_.num_workers(); }

  void offer(std::function<void()> help) override {
    workers_.enqueue(caf::make_counted<helping_job>(std::move(help)).release());
  }

private:
  caf::scheduler::abstract_coordinator& workers_;
};

/// The land maker's thread, and helpers with threads of their own.
class maker_pool final : public worker_pool {
public:
  maker_pool(caf::actor_system& system, std::size_t threads) {
    while (helpers_.size() + 1 < threads) {
      helpers_.push_back(system.spawn<calling_actor, caf::detached + caf::hidden>());
      caf::anon_send(helpers_.back(), std::function<void()>{[] {
                       pthread_setname_np(pthread_self(), "maker's helper");
                       lower_thread_priority();
                     }});
    }
  }

  std::size_t size() const override { return helpers_.size() + 1; }

  void offer(std::function<void()> help) override {
    caf::anon_send(helpers_[offers_++ % helpers_.size()], std::move(help));
  }

private:
  std::vector<caf::actor> helpers_;
  std::atomic<std::size_t> offers_ = 0;
};

struct runtime_config : caf::actor_system_config {
  runtime_config(int threads, const caf_runtime::configurer& configure) {
    // Work stealing polls while idle, and does not wake sleeping workers for a burst of jobs.
    set("scheduler.policy", caf::atom("sharing"));
    set("scheduler.max-threads", threads);
    if (configure)
      configure(*this);
  }
};

} // namespace

struct caf_runtime::parts {
  parts(int threads, const configurer& configure) : config{threads, configure} {}

  timer_thread timers;
  runtime_config config;
  caf::actor_system system{config};
  caf_pool pool{system};
  lent_thread lent{system};
  /// A node that makes no land needs none of these threads.
  std::once_flag has_background;
  std::optional<maker_pool> background;
};

caf_runtime::caf_runtime(int threads, const configurer& configure)
    : parts_{std::make_unique<parts>(threads, configure)} {}

caf_runtime::~caf_runtime() {
  finish();
}

caf::actor_system& caf_runtime::system() {
  return parts_->system;
}

void caf_runtime::finish() {
  parts_->timers.stop();
  parts_->system.await_all_actors_done();
}

mailbox caf_runtime::spawn(post_office& office, std::unique_ptr<participant> logic) {
  auto& system = parts_->system;
  const bool has_tray = mail_tray::is_of_use_to(logic->self());
  // Whoever may block has a thread of its own. A plugin may do so for good, so `finish` does not
  // count it.
  caf::actor actor;
  if (is_actor_plugin(logic->self()))
    actor = system.spawn<participant_actor, caf::detached + caf::hidden>(&office, std::move(logic));
  else if (has_own_thread(logic->self()))
    actor = system.spawn<participant_actor, caf::detached>(&office, std::move(logic));
  else
    actor = system.spawn<participant_actor>(&office, std::move(logic));
  auto deliver = [actor = std::move(actor)](delivery&& mail) {
    caf::anon_send(actor, std::move(mail));
  };
  if (has_tray)
    return [tray = std::make_shared<mail_tray>(std::move(deliver))](message&& mail) {
      tray->put(std::move(mail));
    };
  return [deliver](message&& mail) { deliver({.mail = std::move(mail)}); };
}

worker_pool& caf_runtime::pool() {
  return parts_->pool;
}

worker_pool& caf_runtime::background_pool() {
  std::call_once(parts_->has_background,
                 [this] { parts_->background.emplace(parts_->system, parts_->pool.size()); });
  return *parts_->background;
}

std::chrono::nanoseconds caf_runtime::now() const {
  return std::chrono::steady_clock::now().time_since_epoch();
}

void caf_runtime::call_at(std::chrono::nanoseconds time, std::function<void()> action) {
  parts_->timers.call_at(std::chrono::steady_clock::time_point{time},
                         [this, action = std::move(action)] { parts_->lent.run(action); });
}

} // namespace apiary
