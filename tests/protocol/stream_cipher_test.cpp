#include "protocol/stream_cipher.hpp"

#include <doctest/doctest.h>
#include <hwy/targets.h>
#include <openssl/evp.h>

#include <algorithm>
#include <deque>
#include <random>

namespace apiary::test {
namespace {

using protocol::stream_cipher;

/// By OpenSSL alone, in one go.
bytes plain_cfb8(const bytes& secret, bytes data) {
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context{
      EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free};
  int written = 0;
  EVP_EncryptInit_ex(context.get(), EVP_aes_128_cfb8(), nullptr, secret.data(), secret.data());
  EVP_EncryptUpdate(context.get(), data.data(), &written, data.data(),
                    static_cast<int>(data.size()));
  REQUIRE(std::cmp_equal(written, data.size()));
  return data;
}

struct cipher_stream {
  explicit cipher_stream(std::mt19937& random) {
    std::ranges::generate(secret, std::ref(random));
    std::ranges::generate(plain, std::ref(random));
    data = plain;
  }

  /// Of no bytes, a few, or up to 1,500.
  std::span<std::uint8_t> next_part(std::mt19937& random) {
    const auto size =
        std::min<std::size_t>(random() % (random() % 2 == 0 ? 20 : 1500), data.size() - done);
    return std::span{data}.subspan(std::exchange(done, done + size), size);
  }

  bytes secret = bytes(16);
  bytes plain = bytes(5000);
  bytes data;
  std::size_t done = 0;
};

void check_streams_together(std::size_t count) {
  std::mt19937 random{count};
  std::deque<cipher_stream> streams;
  std::deque<stream_cipher> ciphers;
  while (streams.size() < count)
    ciphers.emplace_back(streams.emplace_back(random).secret, stream_cipher::direction::encrypt);
  for (int round = 0; round < 100; ++round) {
    std::vector<stream_cipher::job> jobs;
    for (std::size_t index = 0; index < count; ++index) {
      if (const auto part = streams[index].next_part(random); random() % 4 == 0)
        ciphers[index].apply(part);
      else
        jobs.push_back({&ciphers[index], part});
    }
    stream_cipher::encrypt_all(jobs);
  }
  for (const auto& one : streams)
    CHECK((one.data == plain_cfb8(one.secret, one.plain)));
}

TEST_CASE("streams that are encrypted now together and now alone come out as CFB8 has them") {
  // Each round takes away the best instruction set that is left.
  for (auto targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    CAPTURE(targets);
    hwy::SetSupportedTargetsForTest(targets);
    for (const std::size_t count : {1, 7, 8, 9, 30, 70})
      check_streams_together(count);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("a stream is decrypted however it is split") {
  std::mt19937 random{1};
  cipher_stream stream{random};
  stream.data = plain_cfb8(stream.secret, stream.plain);
  stream_cipher cipher{stream.secret, stream_cipher::direction::decrypt};
  while (stream.done < stream.data.size())
    cipher.apply(stream.next_part(random));
  CHECK((stream.data == stream.plain));
}

} // namespace
} // namespace apiary::test
