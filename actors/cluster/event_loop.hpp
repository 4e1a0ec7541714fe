#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace apiary::cluster {

/// The queue of work for the network's thread, which serves the sockets and CAF's middleman alike.
/// This keeps Asio out of the files that include CAF.
class event_loop {
public:
  event_loop();
  ~event_loop();

  /// Works on the calling thread until `finish`.
  void run();
  /// Runs one task, if one is ready.
  bool poll_one();
  void run_one();

  // These are thread-safe.
  void post(std::function<void()> task);
  void post_after(std::chrono::milliseconds delay, std::function<void()> task);
  /// Makes `run` return, once it has done what is ready.
  void finish();

  boost::asio::io_context& context() { return *context_; }

private:
  std::unique_ptr<boost::asio::io_context> context_;
};

} // namespace apiary::cluster
