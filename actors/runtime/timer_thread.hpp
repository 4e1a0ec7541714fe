#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <thread>

namespace boost::asio {
class io_context;
}

namespace apiary {

/// Calls short functions when they are due. Waking threads is nearly all that an idle server does,
/// and CAF's clock would wake two more for each tick: itself, to be set, and a worker, to call.
class timer_thread {
public:
  timer_thread();
  ~timer_thread();

  /// Any thread may ask.
  void call_at(std::chrono::steady_clock::time_point time, std::function<void()> action);
  /// Nothing is called once this has returned.
  void stop();

private:
  std::unique_ptr<boost::asio::io_context> context_;
  std::thread thread_;
};

} // namespace apiary
