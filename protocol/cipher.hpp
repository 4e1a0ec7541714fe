#pragma once

#include "protocol/bytes.hpp"

#include <memory>
#include <string>

struct evp_pkey_st;

namespace apiary::protocol {

inline constexpr std::size_t shared_secret_size = 16;
inline constexpr std::size_t signature_size = 32;

/// The RSA key to which clients encrypt their secrets. Any thread may use it.
class server_key {
public:
  server_key();

  /// In DER.
  const bytes& public_part() const { return public_part_; }

  /// What does not decrypt to `size` bytes gives random ones, so that nothing tells a client
  /// whether its padding was right.
  bytes decrypt(byte_view encrypted, std::size_t size) const;

private:
  std::unique_ptr<evp_pkey_st, void (*)(evp_pkey_st*)> key_;
  bytes public_part_;
};

/// What a client and the server both show to Mojang: a SHA-1, written as a signed number in hex.
std::string session_hash(byte_view secret, byte_view public_key);

bytes random_bytes(std::size_t size);
/// HMAC-SHA256.
bytes sign(byte_view key, byte_view message);
/// The time that it takes says nothing of where the two differ.
bool same_secret(byte_view one, byte_view other);

} // namespace apiary::protocol
