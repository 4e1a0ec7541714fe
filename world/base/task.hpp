#pragma once

// Just enough coroutine support to write an exchange of messages as straight-line code.

#include "protocol/assert.hpp"

#include <coroutine>
#include <exception>
#include <utility>

namespace apiary {

/// A coroutine that starts at once, and runs on whichever thread resumes it.
///
/// GCC 12 destroys some temporaries in a `co_await` expression twice (those of `?:` and of braces),
/// so give what owns memory a name first.
class [[nodiscard]] task {
public:
  struct promise_type {
    std::coroutine_handle<> caller = std::noop_coroutine();

    task get_return_object() { return task{handle::from_promise(*this)}; }
    static std::suspend_never initial_suspend() { return {}; }
    static void return_void() {}
    [[noreturn]] static void unhandled_exception() { std::terminate(); }

    static auto final_suspend() noexcept {
      struct resume_caller : std::suspend_always {
        static std::coroutine_handle<> await_suspend(handle self) noexcept {
          return self.promise().caller;
        }
      };
      return resume_caller{};
    }
  };

  task() = default;
  task(task&& other) noexcept : frame_{std::exchange(other.frame_, nullptr)} {}

  task& operator=(task&& other) noexcept {
    std::swap(frame_, other.frame_);
    return *this;
  }

  ~task() {
    if (frame_)
      frame_.destroy();
  }

  bool done() const { return !frame_ || frame_.done(); }

  bool await_ready() const { return done(); }
  void await_suspend(std::coroutine_handle<> caller) { frame_.promise().caller = caller; }
  static void await_resume() {}

private:
  using handle = std::coroutine_handle<promise_type>;

  explicit task(handle frame) : frame_{frame} {}

  handle frame_;
};

/// Where a task waits for an answer.
class rendezvous {
public:
  auto wait() {
    struct awaiter : std::suspend_always {
      rendezvous* place;
      void await_suspend(std::coroutine_handle<> waiting) const { place->waiting_ = waiting; }
    };
    return awaiter{{}, this};
  }

  /// Runs the waiting task up to its next wait.
  void resume() {
    ensure(static_cast<bool>(waiting_), "an answer came that nobody waits for");
    std::exchange(waiting_, nullptr).resume();
  }

private:
  std::coroutine_handle<> waiting_;
};

} // namespace apiary
