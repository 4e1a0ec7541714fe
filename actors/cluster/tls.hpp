#pragma once

// Mutual TLS 1.3 on plain buffers.
//
// Asio's TLS stream makes a system call for every record of 16 KiB. Here a whole batch is encrypted
// first and sent with one.

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

#include <openssl/bio.h>

#include <filesystem>

namespace apiary::cluster {

/// A node's certificate and key, and the one authority that it trusts.
using credentials_ptr = std::shared_ptr<SSL_CTX>;

/// Reads what `generate_keys` wrote.
result<credentials_ptr> load_credentials(const std::filesystem::path& folder);

enum class side : std::uint8_t { dialing, accepting };

class tls_session {
public:
  /// The most that decrypting can yield beyond its input: a record that was nearly complete.
  static constexpr std::size_t record_bytes = 16 * 1024;

  tls_session(const credentials_ptr& credentials, side role);
  tls_session(const tls_session&) = delete;
  tls_session& operator=(const tls_session&) = delete;
  ~tls_session();

  /// Takes all of `input`, which advances the handshake or yields a prefix of `plain`. That needs
  /// room for the input and one more record.
  result<byte_view> decrypt(byte_view input, std::span<std::uint8_t> plain);

  void encrypt(byte_view plain);

  /// What is waiting to be sent. The caller empties it.
  bytes& output() { return output_; }

  /// Whether the peer has proved that it belongs to the cluster.
  bool secured() const { return secured_; }

  /// Whether the handshake failed because one side did not trust the other's certificate.
  bool distrusted() const { return distrusted_; }

private:
  static const BIO_METHOD* buffer_method();

  error explain_failure();

  SSL* ssl_;
  byte_view input_;
  bytes output_;
  bool secured_ = false;
  bool distrusted_ = false;
};

} // namespace apiary::cluster
