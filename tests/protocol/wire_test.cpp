#include "protocol/movement.hpp"
#include "protocol/paletted_container.hpp"
#include "protocol/reader.hpp"
#include "tests/protocol/hex.hpp"

#include <doctest/doctest.h>

#include <cmath>

namespace apiary::test {
namespace {

using protocol::reader;
using protocol::writer;

template <class Read>
std::string failure_reading(std::string_view digits, Read read) {
  const bytes content = from_hex(digits);
  reader in{content};
  read(in);
  return error_of(in.finish());
}

TEST_CASE("varints have their known encodings") {
  const std::pair<std::int32_t, std::string_view> cases[]{{0, "00"},
                                                          {127, "7f"},
                                                          {128, "80 01"},
                                                          {25565, "dd c7 01"},
                                                          {INT32_MAX, "ff ff ff ff 07"},
                                                          {-1, "ff ff ff ff 0f"}};
  for (const auto& known : cases) {
    const bytes content = written([&](writer& out) { out.varint(known.first); });
    CHECK(hex(content) == known.second);
    CHECK(reader{content}.varint() == known.first);
    CHECK(protocol::varint_size(static_cast<std::uint32_t>(known.first)) == content.size());
  }
  const bytes lowest = written([](writer& out) { out.varlong(INT64_MIN); });
  CHECK(hex(lowest) == "80 80 80 80 80 80 80 80 80 01");
  CHECK(reader{lowest}.varlong() == INT64_MIN);
}

TEST_CASE("a reader keeps its first failure and then gives zeros") {
  const bytes content = from_hex("01 02 03");
  reader in{content};
  CHECK(in.i32() == 0);
  CHECK(in.u8() == 0);
  in.refuse("something later");
  CHECK(error_of(in.finish()) == "it ends too early");
}

TEST_CASE("a reader names what is wrong") {
  const auto varint = [](reader& in) { in.varint(); };
  const auto name = [](reader& in) { in.string(2); };
  const auto identifier = [](reader& in) { in.identifier(); };
  CHECK(failure_reading("80 80 80 80 80 00", varint) == "a varint has more than 5 bytes");
  CHECK(failure_reading("80", varint) == "it ends too early");
  CHECK(failure_reading("00 00 00", varint) == "2 bytes are left over");
  CHECK(failure_reading("ff ff ff ff 0f", name) == "string size -1 is not within 0..6");
  CHECK(failure_reading("05 'a'", name) == "string size 5 passes the end");
  CHECK(failure_reading("02 c0 80", name) == "a string is not UTF-8");
  CHECK(failure_reading("03 ed a0 80", name) == "a string is not UTF-8");
  CHECK(failure_reading("05 'a:b/c'", identifier) == "no error");
  CHECK(failure_reading("05 'a/b:c'", identifier) == "an identifier has illegal characters");
}

TEST_CASE("string limits count UTF-16 units") {
  const auto name = [](reader& in) { in.string(2); };
  CHECK(failure_reading("06 '蜜蜂'", name) == "no error");
  CHECK(failure_reading("04 '🐝'", name) == "no error");
  CHECK(failure_reading("05 '🐝a'", name) == "a string has 3 characters, over the limit of 2");
}

TEST_CASE("a written string is always UTF-8") {
  CHECK(hex(written([](writer& out) { out.string("\xC3z"); })) == hex("04 ef bf bd 'z'"));
}

TEST_CASE("a position packs x, z and y with their signs") {
  const block_pos pos{18357644, 831, -20882616};
  CHECK(hex(written([&](writer& out) { out.position(pos); })) == "46 07 63 2c 15 b4 83 3f");
  for (const block_pos each : {pos, block_pos{-1, -64, -1}, block_pos{-33554432, -2048, 33554431}})
    CHECK(reader{written([&](writer& out) { out.position(each); })}.position() == each);
}

TEST_CASE("a packed vector shares one scale") {
  const auto packed = [](vec3 v) { return written([v](writer& out) { out.packed_vector(v); }); };
  CHECK(hex(packed({0, 1e-5, 0})) == "00");
  CHECK(hex(packed({NAN, 0, 0})) == "00");
  CHECK(hex(packed({1, 0, -1})) == "f1 ff 00 00 ff ff");
  CHECK(hex(packed({10, 0, -10})) == "f6 ff 00 00 ff ff 02");
  const vec3 read = reader{packed({0.25, -700, 3})}.packed_vector();
  CHECK(std::abs(read.x - 0.25) < 700.0 / 32766);
  CHECK(read.y == -700);
  CHECK(std::abs(read.z - 3) < 700.0 / 32766);
}

TEST_CASE("angles wrap around") {
  CHECK(protocol::to_angle(90).steps == 64);
  CHECK(protocol::to_angle(-90).steps == 192);
  CHECK(protocol::to_angle(3690).steps == 64);
  CHECK(protocol::to_angle(INFINITY).steps == 0);
}

TEST_CASE("small moves add up to the whole way, and long ones have no delta") {
  int steps = 0;
  for (int i = 0; i < 1000; ++i)
    steps += protocol::delta_between({i * 0.0001, 0, 0}, {(i + 1) * 0.0001, 0, 0}).value().x;
  CHECK(steps == 410);
  CHECK(protocol::delta_between({}, {1, -8, 0.5}) == protocol::position_delta{4096, -32768, 2048});
  CHECK_FALSE(protocol::delta_between({}, {0, 8, 0}));
}

TEST_CASE("UUIDs print, parse and derive from names") {
  const uuid notch = offline_uuid("Notch");
  CHECK(to_string(notch) == "b50ad385-829d-3141-a216-7e7d7539ba7f");
  CHECK(parse_uuid("B50AD385-829d-3141-a216-7e7d7539ba7f") == notch);
  CHECK(parse_uuid("1-2-3-4-5") == uuid{0x1'0002'0003, 0x4'0000'0000'0005});
  for (const char* bad : {"", "1-2-3-4", "1-2-3-4-5-6", "1-2-3--5", "1-22222-3-4-5", "g-2-3-4-5"})
    CHECK_FALSE(parse_uuid(bad));
}

std::vector<std::uint16_t> cycle(std::size_t size, std::size_t distinct) {
  std::vector<std::uint16_t> values(size);
  for (std::size_t i = 0; i < size; ++i)
    values[i] = static_cast<std::uint16_t>(1 + i / 2 % distinct);
  return values;
}

/// Reads a container as a client does, and checks the width that it states.
std::vector<std::uint16_t> unpack(const bytes& content, std::size_t size, unsigned bits,
                                  bool has_palette) {
  reader in{content};
  REQUIRE(in.u8() == bits);
  std::vector<std::uint16_t> palette(has_palette ? in.count(256, "palette") : 0);
  for (std::uint16_t& entry : palette)
    entry = static_cast<std::uint16_t>(in.varint());
  std::vector<std::uint16_t> values;
  while (values.size() < size) {
    auto word = static_cast<std::uint64_t>(in.i64());
    for (unsigned i = 0; i < 64 / bits && values.size() < size; ++i, word >>= bits) {
      const auto entry = static_cast<std::uint16_t>(word & ((1U << bits) - 1));
      values.push_back(has_palette ? palette.at(entry) : entry);
    }
  }
  CHECK(error_of(in.finish()) == "no error");
  return values;
}

TEST_CASE("a section's blocks take the widths that a client expects") {
  const std::pair<std::size_t, unsigned> widths[]{{2, 4}, {16, 4}, {17, 5}, {256, 8}, {257, 15}};
  for (const auto& [distinct, bits] : widths) {
    const auto states = cycle(4096, distinct);
    const bytes content = written([&](writer& out) { write_block_states(out, states); });
    CHECK(unpack(content, 4096, bits, bits <= 8) == states);
  }
  for (const std::size_t size : {1, 4096})
    CHECK(hex(written([&](writer& out) { write_block_states(out, cycle(size, 1)); })) == "00 01");
}

TEST_CASE("a section's biomes take the widths that a client expects") {
  const std::pair<std::size_t, unsigned> widths[]{{2, 1}, {3, 2}, {8, 3}, {9, 7}};
  for (const auto& [distinct, bits] : widths) {
    const auto biomes = cycle(64, distinct);
    const bytes content = written([&](writer& out) { write_biomes(out, biomes); });
    CHECK(unpack(content, 64, bits, bits <= 3) == biomes);
  }
}

} // namespace
} // namespace apiary::test
