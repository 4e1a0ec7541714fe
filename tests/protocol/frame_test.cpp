#include "protocol/clientbound.hpp"
#include "protocol/frame.hpp"
#include "protocol/limits.hpp"
#include "tests/protocol/hex.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

namespace apiary::test {
namespace {

using namespace protocol;

bytes framed(const std::vector<bytes>& packets, std::int32_t threshold) {
  const bytes batch = written([&](writer& out) {
    for (const bytes& packet : packets)
      out.byte_array(packet);
  });
  bytes wire;
  REQUIRE(encode_frames(batch, threshold, wire));
  return wire;
}

std::string failure_decoding(const bytes& wire, std::int32_t threshold) {
  frame_decoder decoder;
  decoder.set_compression(threshold);
  decoder.set_packet_limit(1000);
  decoder.feed(wire);
  return error_of(decoder.next());
}

TEST_CASE("a batch prefixes each packet with its length") {
  packet_batch batch;
  batch.add(clientbound::set_held_slot{3});
  batch.add(clientbound::remove_entities{std::vector<std::int32_t>(200, 1)});
  const bytes content = batch.take();
  CHECK(hex(std::span{content}.first(9)) == hex("02 69 03  cb01 4d c801 01"));
  CHECK(content.size() == 3 + 2 + 203);
  CHECK(batch.empty());
}

TEST_CASE("packets are compressed from the threshold on") {
  CHECK(hex(framed({{1, 2}}, no_compression)) == "02 01 02");
  CHECK(hex(framed({{1, 2}}, 3)) == "03 00 01 02");
  const bytes wire = framed({bytes(100, 7)}, 100);
  CHECK(wire.size() < 100);
  CHECK(hex(std::span{wire}.subspan(1, 2)) == "64 78"); // the size, then zlib's header
}

std::vector<bytes> read_back(const std::vector<bytes>& packets, std::int32_t threshold) {
  frame_decoder decoder;
  decoder.set_compression(threshold);
  decoder.feed(framed(packets, threshold));
  std::vector<bytes> read;
  for (auto next = decoder.next(); next && *next; next = decoder.next())
    read.push_back(**next);
  return read;
}

TEST_CASE("thousands of short packets keep their bounds, between longer ones") {
  std::vector<bytes> packets(3000);
  for (std::size_t number = 0; number < packets.size(); ++number)
    packets[number].assign(number % 500 == 499 ? 300 : 1 + number % (number < 1000 ? 40 : 32),
                           static_cast<std::uint8_t>(number));
  for (const std::int32_t threshold : {no_compression, 0, 32, 33, 256})
    CHECK(read_back(packets, threshold) == packets);
}

TEST_CASE("large packets that are nearly alike stay apart, however many are remembered") {
  std::mt19937 random{1};
  std::vector<bytes> packets;
  for (int kind = 0; kind < 24; ++kind) {
    bytes content(500'000);
    std::ranges::generate(content, std::ref(random));
    for (const std::size_t changed :
         {std::size_t{0}, std::size_t{8}, std::size_t{9}, content.size() - 1})
      packets.emplace_back(content)[changed] ^= 1U;
  }
  packets.push_back(packets.front());
  CHECK((read_back(packets, 256) == packets));
}

TEST_CASE("packets come out the same however the stream is split") {
  const std::vector<bytes> packets{{1}, bytes(255, 2), bytes(256, 3), bytes(20000, 4), {5, 6}};
  for (const std::int32_t threshold : {-1, 0, 256}) {
    const bytes wire = framed(packets, threshold);
    for (const std::size_t step : {1, 7, 100000}) {
      frame_decoder decoder;
      decoder.set_compression(threshold);
      std::vector<bytes> received;
      for (std::size_t at = 0; at < wire.size(); at += step) {
        decoder.feed(std::span{wire}.subspan(at, std::min(step, wire.size() - at)));
        while (auto packet = decoder.next().value())
          received.push_back(*packet);
      }
      CHECK(received == packets);
      CHECK(decoder.unread_size() == 0);
    }
  }
}

TEST_CASE("compression can begin between two packets of one read") {
  frame_decoder decoder;
  decoder.feed(from_hex("01 0a  02 00 0b"));
  CHECK(decoder.next().value() == bytes{10});
  decoder.set_compression(256);
  CHECK(decoder.next().value() == bytes{11});
}

TEST_CASE("a bad size is refused as soon as it is announced") {
  CHECK(failure_decoding(from_hex("80 80 80"), -1) == "a frame is longer than 2097151 bytes");
  CHECK(failure_decoding(from_hex("e9 07"), -1)
        == "a frame of 1001 bytes is over the limit of 1000");
  CHECK(failure_decoding(from_hex("00"), -1) == "a frame is empty");
  CHECK(failure_decoding(from_hex("01 00"), 0) == "a frame is empty");
  CHECK(failure_decoding(from_hex("05 ffffffff07"), 0)
        == "a packet of 2147483647 bytes is over the limit of 1000");
  CHECK(failure_decoding(from_hex("05 ffffffff0f"), 0)
        == "a compressed packet of -1 bytes is under the threshold of 0");
}

TEST_CASE("a compressed packet must have exactly its stated size") {
  bytes wire = framed({bytes(100, 7)}, 0);
  REQUIRE(failure_decoding(wire, 0) == "no error");
  for (const std::uint8_t size : {99, 101}) {
    wire[1] = size;
    CHECK(failure_decoding(wire, 0)
          == fmt::format("a compressed packet does not have its stated size of {} bytes", size));
  }
  wire[1] = 100;
  wire.back() ^= 1U;
  CHECK(failure_decoding(wire, 0) == "a compressed packet is corrupt");
}

TEST_CASE("a packet that no client would take is not sent") {
  const bytes batch = written([](writer& out) { out.byte_array(bytes(limits::frame_bytes + 1)); });
  bytes wire;
  CHECK(error_of(encode_frames(batch, no_compression, wire))
        == "a packet of 2097152 bytes is too large to send");
  CHECK(wire.empty());
  CHECK(encode_frames(batch, 256, wire));
}

} // namespace
} // namespace apiary::test
