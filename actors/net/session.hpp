#pragma once

#include "actors/net/client.hpp"
#include "actors/net/session_context.hpp"
#include "actors/net/turnstile.hpp"
#include "protocol/frame.hpp"
#include "protocol/stream_cipher.hpp"

namespace apiary::net {

/// One client's conversation, from its first byte to the disconnect packet. It knows neither
/// sockets nor clocks: bytes and times go in, and bytes come out.
class session {
public:
  struct listener {
    virtual ~listener() = default;

    /// Says whether the address may have another connection.
    virtual bool claim_address(const std::string& /*ip*/) { return true; }
    virtual void on_progress(turnstile::progress /*reached*/) {}
    /// To be answered through `hear`, once this call has returned.
    virtual void on_applicant(applicant asking) = 0;
    virtual void on_join(const guest& player, const protocol::client_information& information) = 0;
    virtual void on_packet(protocol::serverbound::play_packet decoded, bytes raw) = 0;
    virtual bool is_operator() const { return false; }
  };

  session(session_context& context, listener& game, origin peer, time_point now);

  /// To be called once, before all else.
  void start();
  void receive(byte_view received, time_point now);
  void receive_end_of_stream();
  void hear(verdict answer, time_point now);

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
  /// Not yet encrypted. `cipher_job` must be done before the next call.
  [[nodiscard]] bytes take_output();
  /// What is left to do to the output that was last taken, if anything.
  [[nodiscard]] std::optional<protocol::stream_cipher::job> cipher_job(bytes& taken);

private:
  /// Named for what the server waits for.
  enum class stage : std::uint8_t {
    proxy_header,
    first_byte,
    handshake,
    status_request,
    status_ping,
    hello,
    key,
    forwarding,
    verdict,
    login_acknowledgement,
    known_packs,
    resource_pack,
    configuration_acknowledgement,
    play,
  };

  // In session_login.cpp.
  void receive_opening(byte_view received);
  void begin();
  void claim_address();
  result<> handle_handshake(byte_view packet);
  result<> handle_status(byte_view packet);
  result<> handle_login(byte_view packet);
  void greet(std::string name);
  result<> encrypt_with(const protocol::login::key& answer);
  void believe_proxy(const protocol::login::custom_query_answer& answer);
  void apply(std::string session_hash);

  void feed(byte_view received);
  void read_packets();
  result<> handle(bytes packet);
  void begin_configuration();
  result<> handle_configuration(byte_view packet);
  void offer_resource_pack();
  void hear_of_resource_pack(const protocol::configuration::resource_pack& news);
  void finish_configuration();
  result<> handle_play(bytes packet);
  bool is_spam(const protocol::serverbound::play_packet& packet);
  result<> handle_keep_alive(std::int64_t id);
  void restart_keep_alives();
  void drop_for(const error& cause);

  [[nodiscard]] time_point keep_alive_deadline() const;
  [[nodiscard]] bytes disconnect_packet(const text& reason) const;
  [[nodiscard]] const policy& rules() const { return context_->settings.rules; }
  static tl::unexpected<error> out_of_turn(std::string_view packet);

  session_context* context_;
  listener* game_;
  origin peer_;
  /// As of the latest call that has told the time.
  time_point now_;
  stage stage_ = stage::proxy_header;
  guest player_;
  protocol::client_information information_;
  std::optional<text> close_reason_;

  /// What has come before it is clear that packets follow.
  bytes opening_;
  protocol::frame_decoder input_;
  rate_limit packet_rate_;
  rate_limit byte_rate_;
  rate_limit chat_rate_;
  rate_limit command_rate_;
  bytes output_;
  std::int32_t threshold_ = protocol::no_compression;

  bytes token_;
  std::optional<protocol::stream_cipher> incoming_;
  std::optional<protocol::stream_cipher> outgoing_;
  /// How much of the output dates from before the key.
  std::size_t plain_output_ = 0;

  time_point stage_deadline_;
  time_point last_packet_;
  time_point last_keep_alive_;
  /// Keep-alives are numbered from 1.
  std::int64_t keep_alive_id_ = 0;
  bool keep_alive_answered_ = true;
};

} // namespace apiary::net
