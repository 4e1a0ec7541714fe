#include "protocol/cipher.hpp"

#include "protocol/assert.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

namespace apiary::protocol {
namespace {

/// The size that vanilla's has. It protects a session's secret, and lasts for one run.
constexpr unsigned server_key_bits = 1024;

bytes digest_by(const EVP_MD* method, byte_view message) {
  bytes made(static_cast<std::size_t>(EVP_MD_get_size(method)));
  ensure(EVP_Digest(message.data(), message.size(), made.data(), nullptr, method, nullptr) == 1,
         "OpenSSL can hash");
  return made;
}

/// Of a big-endian number in two's complement.
void negate(bytes& number) {
  bool carries = true;
  for (auto digit = number.rbegin(); digit != number.rend(); ++digit) {
    *digit = static_cast<std::uint8_t>(~*digit + static_cast<int>(carries));
    carries = carries && *digit == 0;
  }
}

} // namespace

server_key::server_key() : key_{EVP_RSA_gen(server_key_bits), EVP_PKEY_free} {
  ensure(key_ != nullptr, "OpenSSL can make an RSA key");
  public_part_.resize(static_cast<std::size_t>(i2d_PUBKEY(key_.get(), nullptr)));
  auto* cursor = public_part_.data();
  i2d_PUBKEY(key_.get(), &cursor);
}

bytes server_key::decrypt(byte_view encrypted, std::size_t size) const {
  const std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)> context{
      EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free};
  const auto stand_in = random_bytes(size);
  bytes plain(server_key_bits / 8);
  auto length = plain.size();
  const bool fits =
      context && EVP_PKEY_decrypt_init(context.get()) == 1
      && EVP_PKEY_CTX_set_rsa_padding(context.get(), RSA_PKCS1_PADDING) == 1
      && EVP_PKEY_decrypt(context.get(), plain.data(), &length, encrypted.data(), encrypted.size())
             == 1
      && length == size;
  ERR_clear_error();
  plain.resize(size);
  return fits ? plain : stand_in;
}

std::string session_hash(byte_view secret, byte_view public_key) {
  bytes message{secret.begin(), secret.end()};
  message.insert(message.end(), public_key.begin(), public_key.end());
  auto number = digest_by(EVP_sha1(), message);
  const bool is_negative = number.front() >= 0x80;
  if (is_negative)
    negate(number);
  auto digits = fmt::format("{:02x}", fmt::join(number, ""));
  digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
  return is_negative ? '-' + digits : digits;
}

bytes random_bytes(std::size_t size) {
  bytes made(size);
  ensure(RAND_bytes(made.data(), static_cast<int>(size)) == 1, "the system has random numbers");
  return made;
}

bytes sign(byte_view key, byte_view message) {
  bytes signature(signature_size);
  ensure(HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), message.data(),
              message.size(), signature.data(), nullptr)
             != nullptr,
         "OpenSSL can sign");
  return signature;
}

bool same_secret(byte_view one, byte_view other) {
  // Their digests have one length, whatever theirs are.
  return CRYPTO_memcmp(digest_by(EVP_sha256(), one).data(), digest_by(EVP_sha256(), other).data(),
                       signature_size)
         == 0;
}

} // namespace apiary::protocol
