#pragma once

#include "actors/net/client.hpp"
#include "actors/net/configuration.hpp"
#include "actors/net/options.hpp"
#include "actors/net/rate_limit.hpp"
#include "protocol/frame.hpp"

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace apiary::net {

/// What the sessions of one server share.
struct session_context {
  options settings;
  configuration_frames configuration;
  std::atomic<std::int32_t> online_players = 0;
};

/// One client's conversation, from the handshake to the disconnect packet. It knows neither sockets
/// nor clocks: bytes and times go in, and bytes come out.
class session {
public:
  struct listener {
    virtual ~listener() = default;
    virtual void on_join(const profile& player,
                         const protocol::client_information& information) = 0;
    virtual void on_packet(protocol::serverbound::play_packet decoded, bytes raw) = 0;
  };

  /// `address` names the client in the log.
  session(const session_context& context, listener& game, std::string address, time_point now);

  void receive(byte_view received, time_point now);
  void receive_end_of_stream();

  /// Sends a keep-alive or times out, if either is due.
  void advance(time_point now);
  /// When `advance` next has something to do, unless bytes arrive first.
  [[nodiscard]] time_point deadline() const;

  /// Frames a `packet_batch` for the client.
  void send(byte_view batch);

  /// Ends the session, and tells the client why if its state has a packet for that.
  void close(text reason);
  /// The same for a fault, which is logged.
  void drop(text reason);

  /// Set once the session has ended. From then on input is ignored and no output is added.
  [[nodiscard]] const std::optional<text>& close_reason() const { return close_reason_; }

  [[nodiscard]] std::size_t output_size() const { return output_.size(); }
  [[nodiscard]] bytes take_output() { return std::exchange(output_, {}); }

private:
  /// Named for what the server waits for.
  enum class stage : std::uint8_t {
    handshake,
    status_request,
    status_ping,
    hello,
    login_acknowledgement,
    known_packs,
    configuration_acknowledgement,
    play,
  };

  result<> handle(bytes packet, time_point now);
  result<> handle_handshake(byte_view packet);
  result<> handle_status(byte_view packet);
  result<> handle_login(byte_view packet, time_point now);
  result<> handle_configuration(byte_view packet, time_point now);
  result<> handle_play(bytes packet);
  result<> handle_keep_alive(std::int64_t id);

  void greet(std::string name);
  void restart_keep_alives(time_point now);
  [[nodiscard]] time_point keep_alive_deadline() const;
  [[nodiscard]] bytes disconnect_packet(const text& reason) const;

  const session_context* context_;
  listener* game_;
  std::string address_;

  stage stage_ = stage::handshake;
  profile player_;
  protocol::client_information information_;
  std::optional<text> close_reason_;

  protocol::frame_decoder input_;
  rate_limit packet_rate_;
  rate_limit byte_rate_;
  bytes output_;
  std::int32_t threshold_ = protocol::no_compression;

  time_point stage_deadline_;
  time_point last_packet_;
  time_point last_keep_alive_;
  /// Keep-alives are numbered from 1.
  std::int64_t keep_alive_id_ = 0;
  bool keep_alive_answered_ = true;
};

} // namespace apiary::net
