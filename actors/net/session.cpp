#include "actors/net/session.hpp"

#include "protocol/clientbound.hpp"
#include "protocol/packet_batch.hpp"
#include "world/data/language.hpp"

#include <spdlog/spdlog.h>

namespace apiary::net {
namespace {

namespace clientbound = protocol::clientbound;
namespace configuration = protocol::configuration;
namespace serverbound = protocol::serverbound;
using protocol::batch_of;

} // namespace

session::session(session_context& context, listener& game, origin peer, time_point now)
    : context_{&context}, game_{&game}, peer_{std::move(peer)}, now_{now},
      packet_rate_{context.settings.max_packets_per_second, context.settings.burst, now},
      byte_rate_{context.settings.max_bytes_per_second, context.settings.burst, now},
      chat_rate_{static_cast<std::size_t>(rules().lines_per_second), context.settings.burst, now},
      command_rate_{chat_rate_}, stage_deadline_{now + context.settings.login_timeout},
      last_packet_{now} {
  input_.set_packet_limit(limits::login_packet_bytes);
}

void session::start() {
  if (!context_->is_proxy(peer_.ip))
    begin();
}

void session::receive(byte_view received, time_point now) {
  now_ = now;
  if (close_reason_)
    return;
  if (stage_ < stage::handshake)
    receive_opening(received);
  else
    feed(received);
  read_packets();
}

void session::receive_end_of_stream() {
  if (!opening_.empty() || (input_.unread_size() > 0 && stage_ != stage::verdict))
    drop_for({"the stream ended inside a packet"});
  else if (!close_reason_)
    close_reason_ = text::translate("multiplayer.disconnect.generic");
}

void session::advance(time_point now) {
  now_ = now;
  if (now >= stage_deadline_)
    return drop(text::translate("multiplayer.disconnect.slow_login"));
  const bool keep_alive_due = now >= keep_alive_deadline();
  if (now >= last_packet_ + context_->settings.silence_timeout
      || (keep_alive_due && !keep_alive_answered_))
    return drop(text::translate("disconnect.timeout"));
  if (keep_alive_due) {
    last_keep_alive_ = now;
    keep_alive_answered_ = false;
    ++keep_alive_id_;
    send(stage_ == stage::play ? batch_of(clientbound::keep_alive{keep_alive_id_})
                               : batch_of(configuration::keep_alive{keep_alive_id_}));
  }
}

time_point session::deadline() const {
  return std::min(
      {stage_deadline_, last_packet_ + context_->settings.silence_timeout, keep_alive_deadline()});
}

void session::send(byte_view batch) {
  if (close_reason_)
    return;
  // A crowd's packets grow by a byte in ten, and columns shrink.
  output_.reserve(std::min<std::size_t>(batch.size() + batch.size() / 8, 16 << 10));
  if (const auto encoded = protocol::encode_frames(batch, threshold_, output_); !encoded)
    drop(text::literal("Server error: " + encoded.error().message));
}

void session::close(text reason) {
  send(disconnect_packet(reason));
  if (!close_reason_)
    close_reason_ = std::move(reason);
}

void session::drop(text reason) {
  if (close_reason_)
    return;
  const std::string address{rules().shown(to_string(peer_))};
  const auto line =
      fmt::format("Dropped {}: {}",
                  player_.name.empty() ? address : fmt::format("{} ({})", player_.name, address),
                  to_english(reason));
  if (stage_ == stage::play)
    spdlog::warn("{}", line);
  else
    context_->warn_of_stranger(line, now_);
  close(std::move(reason));
}

bytes session::take_output() {
  return std::exchange(output_, {});
}

std::optional<protocol::stream_cipher::job> session::cipher_job(bytes& taken) {
  if (!outgoing_)
    return std::nullopt;
  return {{&*outgoing_, std::span{taken}.subspan(std::exchange(plain_output_, 0))}};
}

void session::feed(byte_view received) {
  if (!incoming_)
    return input_.feed(received);
  bytes plain{received.begin(), received.end()};
  incoming_->apply(plain);
  input_.feed(plain);
}

void session::read_packets() {
  while (!close_reason_) {
    // How the next packet is framed depends on the verdict, so a client that runs ahead waits.
    if (stage_ == stage::verdict && input_.unread_size() <= limits::login_packet_bytes)
      return;
    if (stage_ == stage::verdict)
      return drop_for({"too much was sent before the end of login"});
    auto next = input_.next();
    if (!next)
      return drop_for(next.error());
    std::optional<bytes>& packet = *next;
    if (!packet)
      return;
    last_packet_ = now_;
    if (!packet_rate_.spend(1, now_) || !byte_rate_.spend(packet->size(), now_))
      return drop(text::translate("disconnect.exceeded_packet_rate"));
    if (const auto handled = handle(std::move(*packet)); !handled)
      return drop_for(handled.error());
  }
}

result<> session::handle(bytes packet) {
  if (stage_ == stage::play)
    return handle_play(std::move(packet));
  if (stage_ >= stage::known_packs)
    return handle_configuration(packet);
  if (stage_ >= stage::hello)
    return handle_login(packet);
  return stage_ >= stage::status_request ? handle_status(packet) : handle_handshake(packet);
}

void session::begin_configuration() {
  stage_ = stage::known_packs;
  stage_deadline_ = now_ + context_->settings.configuration_timeout;
  input_.set_packet_limit(limits::configuration_packet_bytes);
  restart_keep_alives();
  protocol::writer{output_}.raw(context_->configuration.opening);
}

result<> session::handle_configuration(byte_view packet) {
  auto request = configuration::decode(packet);
  if (!request)
    return tl::unexpected{request.error()};
  if (const auto* answer = std::get_if<configuration::keep_alive>(&*request))
    return handle_keep_alive(answer->id);
  if (auto* information = std::get_if<protocol::client_information>(&*request)) {
    information_ = std::move(*information);
  } else if (const auto* news = std::get_if<configuration::resource_pack>(&*request)) {
    hear_of_resource_pack(*news);
  } else if (std::holds_alternative<configuration::select_known_packs>(*request)) {
    if (stage_ != stage::known_packs)
      return out_of_turn("select_known_packs");
    protocol::writer{output_}.raw(context_->configuration.content);
    rules().resource_pack.url.empty() ? finish_configuration() : offer_resource_pack();
  } else if (std::holds_alternative<configuration::finish_configuration>(*request)) {
    if (stage_ != stage::configuration_acknowledgement)
      return out_of_turn("finish_configuration");
    stage_ = stage::play;
    stage_deadline_ = time_point::max();
    input_.set_packet_limit(limits::play_packet_bytes);
    restart_keep_alives();
    game_->on_progress(turnstile::progress::playing);
    game_->on_join(player_, information_);
  }
  return {};
}

void session::offer_resource_pack() {
  stage_ = stage::resource_pack;
  stage_deadline_ = now_ + limits::resource_pack_time;
  send(batch_of(rules().resource_pack));
}

// As in vanilla, only a refusal ends a session that needs the pack. A download may fail.
void session::hear_of_resource_pack(const configuration::resource_pack& news) {
  using enum configuration::resource_pack::stage;
  if (stage_ != stage::resource_pack || news.reached == accepted || news.reached == downloaded)
    return;
  if (news.reached == declined && rules().resource_pack.required)
    drop(text::translate("multiplayer.requiredTexturePrompt.disconnect"));
  else
    finish_configuration();
}

void session::finish_configuration() {
  send(batch_of(configuration::finish_configuration{}));
  stage_ = stage::configuration_acknowledgement;
}

result<> session::handle_play(bytes packet) {
  auto decoded = serverbound::decode_play(packet);
  if (!decoded)
    return tl::unexpected{decoded.error()};
  if (const auto* answer = std::get_if<serverbound::keep_alive>(&*decoded))
    return handle_keep_alive(answer->id);
  if (const auto* ping = std::get_if<serverbound::ping_request>(&*decoded))
    send(batch_of(clientbound::pong_response{ping->time}));
  else if (is_spam(*decoded))
    drop(text::translate("disconnect.spam"));
  else if (!std::holds_alternative<serverbound::ignored>(*decoded))
    game_->on_packet(std::move(*decoded), std::move(packet));
  return {};
}

bool session::is_spam(const serverbound::play_packet& packet) {
  const bool is_chat = std::holds_alternative<serverbound::chat>(packet);
  if (rules().lines_per_second == 0
      || (!is_chat && !std::holds_alternative<serverbound::chat_command>(packet)))
    return false;
  return !game_->is_operator() && !(is_chat ? chat_rate_ : command_rate_).spend(1, now_);
}

result<> session::handle_keep_alive(std::int64_t id) {
  // An earlier id is no fault: a keep-alive from configuration may be answered in play.
  if (id < 1 || id > keep_alive_id_)
    return fail("keep_alive {} was never sent", id);
  if (id == keep_alive_id_)
    keep_alive_answered_ = true;
  return {};
}

void session::restart_keep_alives() {
  last_keep_alive_ = now_;
  keep_alive_answered_ = true;
}

void session::drop_for(const error& cause) {
  drop(text::literal("Protocol error: " + cause.message));
}

time_point session::keep_alive_deadline() const {
  // Between `finish_configuration` and its echo, the two sides are in different states.
  if (stage_ < stage::known_packs || stage_ == stage::configuration_acknowledgement)
    return time_point::max();
  const options& settings = context_->settings;
  return last_keep_alive_
         + (keep_alive_answered_ ? settings.keep_alive_interval : settings.keep_alive_timeout);
}

// A client enters a state when it reads the packet that ends the last one, before the server hears
// of it. So while an acknowledgement is awaited, the packet is already that of the next state.
bytes session::disconnect_packet(const text& reason) const {
  if (stage_ >= stage::configuration_acknowledgement)
    return batch_of(clientbound::disconnect{reason});
  if (stage_ >= stage::login_acknowledgement)
    return batch_of(configuration::disconnect{reason});
  return stage_ >= stage::hello ? batch_of(protocol::login::login_disconnect{reason}) : bytes{};
}

tl::unexpected<error> session::out_of_turn(std::string_view packet) {
  return fail("{} came out of turn", packet);
}

} // namespace apiary::net
