#include "actors/cluster/event_loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

namespace apiary::cluster {

namespace asio = boost::asio;

event_loop::event_loop() : context_{std::make_unique<asio::io_context>(1)} {
  // The first timer makes Asio open its own descriptors. Later there may be none to be had.
  const asio::steady_timer first{*context_};
}

event_loop::~event_loop() = default;

void event_loop::run() {
  const auto keep_running = asio::make_work_guard(*context_);
  context_->run();
  context_->restart();
  context_->poll();
}

bool event_loop::poll_one() {
  return context_->poll_one() > 0;
}

void event_loop::run_one() {
  context_->run_one();
}

void event_loop::post(std::function<void()> task) {
  asio::post(*context_, std::move(task));
}

void event_loop::post_after(std::chrono::milliseconds delay, std::function<void()> task) {
  const auto alarm = std::make_shared<asio::steady_timer>(*context_, delay);
  alarm->async_wait([alarm, task = std::move(task)](boost::system::error_code) { task(); });
}

void event_loop::finish() {
  post([this] { context_->stop(); });
}

} // namespace apiary::cluster
