#pragma once

#include "protocol/cipher_lanes.hpp"

#include <memory>
#include <span>

struct evp_cipher_ctx_st;

namespace apiary::protocol {

/// One direction of a connection: AES-128 in CFB8 mode, with the secret as both key and IV.
///
/// That mode takes a whole block of AES for each byte. To decrypt, those blocks can be worked out
/// side by side. To encrypt, each must wait for the one before, and only streams can be.
class stream_cipher {
public:
  enum class direction : std::uint8_t { decrypt, encrypt };

  struct job {
    stream_cipher* cipher = nullptr;
    std::span<std::uint8_t> data;
  };

  stream_cipher(byte_view secret, direction way);

  /// In place, going on from the last call.
  void apply(std::span<std::uint8_t> data);

  /// The same for ciphers that encrypt, each once at most, and several times as fast.
  static void encrypt_all(std::span<const job> jobs);

private:
  void encrypt_alone(std::span<std::uint8_t> data);
  void decrypt(std::span<std::uint8_t> data);
  /// In the mode that the direction needs: CFB8 itself, or bare blocks.
  void transform(std::span<std::uint8_t> data);

  direction way_;
  cipher_lane lane_;
  std::unique_ptr<evp_cipher_ctx_st, void (*)(evp_cipher_ctx_st*)> context_;
};

} // namespace apiary::protocol
