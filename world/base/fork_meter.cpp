#include "world/base/fork_meter.hpp"

#include <utility>

namespace apiary {
namespace {

fork_meter*& meter_of_this_thread() {
  thread_local fork_meter* meter =
      nullptr; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
  return meter;
}

} // namespace

fork_meter::fork_meter(std::function<duration()> now) : now_{std::move(now)} {
  meter_of_this_thread() = this;
}

fork_meter::~fork_meter() {
  meter_of_this_thread() = nullptr;
}

fork_meter::fork::fork(bool is_shared)
    : meter_{is_shared ? std::exchange(meter_of_this_thread(), nullptr) : nullptr} {
  if (meter_ != nullptr)
    started_ = meter_->now_();
}

fork_meter::fork::~fork() {
  if (meter_ == nullptr)
    return;
  meter_->spared_ += meter_->now_() - started_ - longest_.load();
  meter_of_this_thread() = meter_;
}

void fork_meter::fork::note_job(duration length) {
  for (auto known = longest_.load();
       known < length && !longest_.compare_exchange_weak(known, length);) {
  }
}

} // namespace apiary
