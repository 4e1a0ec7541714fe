#pragma once

#include "actors/net/client.hpp"
#include "actors/net/options.hpp"
#include "protocol/result.hpp"
#include "protocol/text.hpp"

#include <cstdint>
#include <memory>

namespace apiary {
class game_data;
} // namespace apiary

namespace apiary::net {

/// Listens for clients on threads of its own, takes them through status, login and configuration,
/// and hands those that reach play to the game.
class server {
public:
  /// `data` is read only during this call.
  static result<std::unique_ptr<server>> start(const options& settings, const game_data& data,
                                               play_callback on_play);

  /// Stops, if that has not happened yet.
  virtual ~server() = default;

  [[nodiscard]] virtual std::uint16_t port() const = 0;

  /// Kicks everyone, waits at most `flush_timeout` for their last packets, and joins the threads.
  /// Every handler has had its `on_close` by then. Not to be called from a handler.
  virtual void stop(text reason) = 0;
};

} // namespace apiary::net
