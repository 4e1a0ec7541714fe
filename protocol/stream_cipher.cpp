#include "protocol/stream_cipher.hpp"

#include "protocol/assert.hpp"

#include <openssl/evp.h>

#include <algorithm>

namespace apiary::protocol {

stream_cipher::stream_cipher(byte_view secret, direction way)
    : way_{way}, context_{EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free} {
  ensure(
      secret.size() == sizeof(aes_block) && context_
          && EVP_EncryptInit_ex(context_.get(),
                                way == direction::encrypt ? EVP_aes_128_cfb8() : EVP_aes_128_ecb(),
                                nullptr, secret.data(), nullptr)
                 == 1,
      "OpenSSL has AES");
  std::ranges::copy(secret, lane_.recent.begin());
  lane_.round_keys.front() = lane_.recent;
}

void stream_cipher::apply(std::span<std::uint8_t> data) {
  if (!data.empty())
    way_ == direction::encrypt ? encrypt_alone(data) : decrypt(data);
}

void stream_cipher::encrypt_all(std::span<const job> jobs) {
  std::vector<lane_job> lanes;
  for (const auto& [cipher, data] : jobs) {
    ensure(cipher->way_ == direction::encrypt, "a cipher is used in one direction");
    lanes.push_back({&cipher->lane_, data});
  }
  if (!encrypt_in_lanes(lanes))
    for (const auto& [cipher, data] : jobs)
      cipher->apply(data);
}

void stream_cipher::encrypt_alone(std::span<std::uint8_t> data) {
  ensure(EVP_EncryptInit_ex(context_.get(), nullptr, nullptr, nullptr, lane_.recent.data()) == 1,
         "a cipher takes any IV");
  transform(data);
  lane_.go_on_after(data);
}

void stream_cipher::decrypt(std::span<std::uint8_t> data) {
  constexpr std::size_t block = sizeof(aes_block);
  constexpr std::size_t most_at_once = 128;
  std::array<std::uint8_t, block + most_at_once> stream{};
  std::array<std::uint8_t, block * most_at_once> pads{};
  while (!data.empty()) {
    const auto part = data.first(std::min(data.size(), most_at_once));
    std::ranges::copy(part, std::ranges::copy(lane_.recent, stream.begin()).out);
    for (std::size_t index = 0; index < part.size(); ++index)
      std::memcpy(&pads[index * block], &stream[index], block);
    transform(std::span{pads}.first(part.size() * block));
    for (std::size_t index = 0; index < part.size(); ++index)
      part[index] ^= pads[index * block];
    std::memcpy(lane_.recent.data(), &stream[part.size()], block);
    data = data.subspan(part.size());
  }
}

void stream_cipher::transform(std::span<std::uint8_t> data) {
  int written = 0;
  ensure(EVP_EncryptUpdate(context_.get(), data.data(), &written, data.data(),
                           static_cast<int>(data.size()))
             == 1,
         "a cipher takes any bytes");
}

} // namespace apiary::protocol
