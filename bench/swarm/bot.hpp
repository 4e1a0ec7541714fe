#pragma once

#include "bench/swarm/dialect.hpp"
#include "protocol/geometry.hpp"
#include "protocol/reader.hpp"
#include "protocol/stream_cipher.hpp"
#include "protocol/writer.hpp"

namespace apiary::bench {

/// A client without a socket or an account. It looks only at the few small packets that it must
/// answer, inflates nothing, and walks in a circle through wherever it was last put.
class bot {
public:
  bot(std::string_view name, std::uint16_t port, float heading, const dialect& speaks);

  /// To be called with all that arrives, before `receive`.
  void decrypt(std::span<std::uint8_t> arrived);
  /// Returns how many bytes it has used: the whole frames.
  std::size_t receive(byte_view stream);
  /// A tick's step. It must be in the world.
  void walk();

  bool is_in_world() const { return feet_.has_value(); }
  /// What is to be sent.
  bytes& output() { return output_; }

private:
  enum class state : std::uint8_t { login, configuration, play };

  void hear_in_login(std::int32_t id, protocol::reader& body);
  void agree_on_key(protocol::reader& request);
  void hear_in_configuration(std::int32_t id, protocol::reader& body);
  void hear_in_play(std::int32_t id, protocol::reader& body);

  template <std::invocable<protocol::writer&> Body>
  void send(std::int32_t id, Body write_body);
  void send(std::int32_t id, byte_view body = {});

  const dialect* ids_;
  state state_ = state::login;
  bool is_compressed_ = false;
  std::optional<vec3> feet_;
  /// In degrees.
  float heading_;
  bytes output_;
  std::optional<protocol::stream_cipher> incoming_;
  std::optional<protocol::stream_cipher> outgoing_;
};

} // namespace apiary::bench
