#include "bench/swarm/bot.hpp"

#include "protocol/assert.hpp"
#include "protocol/cipher.hpp"
#include "world/base/trig.hpp"

#include <openssl/evp.h>
#include <openssl/x509.h>
#include <schemas/packet_ids.hpp>

namespace apiary::bench {
namespace {

namespace login = packet_id::login;
namespace configuration = packet_id::configuration;

/// A walk, on a circle of four blocks' radius.
constexpr double stride = 0.21;
constexpr float turn = 3;
constexpr float columns_per_tick = 64;

bytes encrypted_for(byte_view public_key, byte_view plain) {
  const auto* cursor = public_key.data();
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key{
      d2i_PUBKEY(nullptr, &cursor, std::ssize(public_key)), EVP_PKEY_free};
  const std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)> context{
      EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free};
  bytes sealed(public_key.size());
  auto size = sealed.size();
  ensure(context && EVP_PKEY_encrypt_init(context.get()) == 1
             && EVP_PKEY_encrypt(context.get(), sealed.data(), &size, plain.data(), plain.size())
                    == 1,
         "a server's key is one of RSA");
  sealed.resize(size);
  return sealed;
}

} // namespace

template <std::invocable<protocol::writer&> Body>
void bot::send(std::int32_t id, Body write_body) {
  bytes packet;
  protocol::writer out{packet};
  if (is_compressed_)
    out.u8(0); // stored as it is
  out.varint(id);
  write_body(out);
  const auto start = output_.size();
  protocol::writer{output_}.byte_array(packet);
  if (outgoing_)
    outgoing_->apply(std::span{output_}.subspan(start));
}

void bot::send(std::int32_t id, byte_view body) {
  send(id, [body](protocol::writer& out) { out.raw(body); });
}

bot::bot(std::string_view name, std::uint16_t port, float heading, const dialect& speaks)
    : ids_{&speaks}, heading_{heading} {
  constexpr std::int32_t to_log_in = 2;
  send(packet_id::handshake::serverbound::intention, [&](protocol::writer& out) {
    out.varint(speaks.version);
    out.string("127.0.0.1");
    out.u16(port);
    out.varint(to_log_in);
  });
  send(login::serverbound::hello, [&](protocol::writer& out) {
    out.string(name);
    out.unique_id(offline_uuid(name));
  });
}

void bot::decrypt(std::span<std::uint8_t> arrived) {
  if (incoming_)
    incoming_->apply(arrived);
}

// In a crowd this loop sees millions of frames a second, so it does without a reader.
std::size_t bot::receive(byte_view stream) {
  for (std::size_t used = 0;;) {
    std::size_t start = used;
    std::size_t length = 0;
    for (unsigned shift = 0; shift == 0 || stream[start - 1] >= 0x80; shift += 7) {
      if (start == stream.size())
        return used;
      length |= std::size_t{stream[start++] & 0x7FU} << shift;
    }
    if (length > stream.size() - start)
      return used;
    used = start + length;
    // Minestom pads the zero of a packet that is not compressed.
    while (is_compressed_ && stream[start] == 0x80)
      ++start;
    if (is_compressed_ && stream[start++] != 0)
      continue;
    // Each id that matters has one byte.
    const std::int32_t id = stream[start++];
    protocol::reader body{stream.subspan(start, used - start)};
    if (state_ == state::play)
      hear_in_play(id, body);
    else if (state_ == state::configuration)
      hear_in_configuration(id, body);
    else
      hear_in_login(id, body);
  }
}

void bot::walk() {
  heading_ = wrap_degrees(heading_ + turn);
  feet_ = *feet_ + view_vector(heading_, 0) * stride;
  send(ids_->move_player_pos_rot, [this](protocol::writer& out) {
    out.vector(*feet_);
    out.f32(heading_);
    out.f32(0);
    out.flags({true}); // on the ground
  });
  send(ids_->client_tick_end);
}

void bot::agree_on_key(protocol::reader& request) {
  request.string(); // the server's id
  const auto public_key = request.byte_array(request.rest().size());
  const auto token = request.byte_array(request.rest().size());
  const auto secret = protocol::random_bytes(protocol::shared_secret_size);
  send(login::serverbound::key, [&](protocol::writer& out) {
    out.byte_array(encrypted_for(public_key, secret));
    out.byte_array(encrypted_for(public_key, token));
  });
  incoming_.emplace(secret, protocol::stream_cipher::direction::decrypt);
  outgoing_.emplace(secret, protocol::stream_cipher::direction::encrypt);
}

void bot::hear_in_login(std::int32_t id, protocol::reader& body) {
  if (id == login::clientbound::hello) {
    agree_on_key(body);
  } else if (id == login::clientbound::login_compression) {
    is_compressed_ = true;
  } else if (id == login::clientbound::login_finished) {
    send(login::serverbound::login_acknowledged);
    state_ = state::configuration;
    // English, as far a view as there is, chat, a whole skin, the right hand, and all particles.
    static constexpr std::array<std::uint8_t, 14> preferences{5, 'e', 'n',  '_', 'u', 's', 32,
                                                              0, 1,   0x7F, 1,   0,   1,   0};
    send(configuration::serverbound::client_information, byte_view{preferences});
  }
}

void bot::hear_in_configuration(std::int32_t id, protocol::reader& body) {
  if (id == configuration::clientbound::select_known_packs) {
    send(configuration::serverbound::select_known_packs, body.rest());
  } else if (id == configuration::clientbound::keep_alive) {
    send(configuration::serverbound::keep_alive, body.rest());
  } else if (id == configuration::clientbound::finish_configuration) {
    send(configuration::serverbound::finish_configuration);
    state_ = state::play;
  }
}

void bot::hear_in_play(std::int32_t id, protocol::reader& body) {
  if (id == ids_->keep_alive) {
    send(ids_->keep_alive_answer, body.rest());
  } else if (id == ids_->chunk_batch_finished) {
    send(ids_->chunk_batch_received, [](protocol::writer& out) { out.f32(columns_per_tick); });
  } else if (id == ids_->player_position) {
    send(ids_->accept_teleportation, [&](protocol::writer& out) { out.varint(body.varint()); });
    if (!std::exchange(feet_, vec3{body.f64(), body.f64(), body.f64()}))
      send(ids_->player_loaded);
  }
}

} // namespace apiary::bench
