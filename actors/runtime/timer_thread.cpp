#include "actors/runtime/timer_thread.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <pthread.h>

namespace apiary {

namespace asio = boost::asio;

timer_thread::timer_thread() : context_{std::make_unique<asio::io_context>(1)} {
  // The first timer makes Asio open its own descriptors. Later there may be none to be had.
  const asio::steady_timer first{*context_};
  thread_ = std::thread{[this] {
    pthread_setname_np(pthread_self(), "timers");
    const auto keep_running = asio::make_work_guard(*context_);
    context_->run();
  }};
}

timer_thread::~timer_thread() {
  stop();
}

void timer_thread::call_at(std::chrono::steady_clock::time_point time,
                           std::function<void()> action) {
  const auto alarm = std::make_shared<asio::steady_timer>(*context_, time);
  alarm->async_wait([alarm, action = std::move(action)](boost::system::error_code) { action(); });
}

void timer_thread::stop() {
  context_->stop();
  if (thread_.joinable())
    thread_.join();
}

} // namespace apiary
