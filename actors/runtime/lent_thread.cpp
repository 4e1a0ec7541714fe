#include "actors/runtime/lent_thread.hpp"

#include <caf/actor_system.hpp>
#include <caf/resumable.hpp>
#include <caf/scheduler/abstract_coordinator.hpp>

namespace apiary {
namespace {

lent_thread*& vacancy() {
  // NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
  thread_local lent_thread* unit = nullptr;
  return unit;
}

} // namespace

void lent_thread::run(const std::function<void()>& action) {
  vacancy() = this;
  action();
  vacancy() = nullptr;
  if (borrower_ == nullptr)
    return;
  // As a worker does, it passes on or gives up the reference that came with the actor.
  if (borrower_->resume(this, 1) == caf::resumable::resume_later)
    system().scheduler().enqueue(borrower_);
  else
    intrusive_ptr_release(borrower_);
  borrower_ = nullptr;
}

lent_thread* lent_thread::vacant() {
  return vacancy();
}

void lent_thread::exec_later(caf::resumable* actor) {
  if (borrower_ != nullptr) {
    system().scheduler().enqueue(actor);
    return;
  }
  borrower_ = actor;
  vacancy() = nullptr;
}

} // namespace apiary
