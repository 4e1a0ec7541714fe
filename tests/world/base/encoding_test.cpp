#include "protocol/geometry.hpp"
#include "world/base/encoding.hpp"

#include <doctest/doctest.h>

#include <string>

namespace apiary {
namespace {

struct padded {
  std::uint8_t small = 0;
  std::uint32_t big = 0;

  friend bool operator==(const padded&, const padded&) = default;
};

struct every_kind {
  bool flag = false;
  face side = face::down;
  std::int64_t number = 0;
  std::string words;
  std::vector<std::uint16_t> numbers;
  std::vector<padded> structs;
  std::array<vec3, 2> pair{};
  std::optional<padded> present;
  std::optional<int> absent = 1;

  friend bool operator==(const every_kind&, const every_kind&) = default;
};

every_kind sample_of_every_kind() {
  return {true,           face::east,  -5, "bee", {1, 65535}, {{1, 2}, {3, 4}}, {{{1, 2, 3}, {}}},
          padded{5, 600}, std::nullopt};
}

TEST_CASE("fields are counted and visited in order") {
  struct nothing {};
  CHECK(field_count<nothing> == 0);
  CHECK(field_count<every_kind> == 9);
  block_pos pos;
  for_each_field(pos, [](auto& field, std::size_t index) { field = static_cast<int>(index) + 1; });
  CHECK(pos == block_pos{1, 2, 3});
}

TEST_CASE("the encoding is little-endian, counted and free of padding") {
  CHECK(encoded(padded{1, 0x05040302}) == bytes{1, 2, 3, 4, 5});
  CHECK(encoded(std::string{"ab"}) == bytes{2, 0, 0, 0, 'a', 'b'});
  CHECK(encoded(std::vector<padded>{{1, 2}}) == bytes{1, 0, 0, 0, 1, 2, 0, 0, 0});
  CHECK(encoded(std::array<std::uint8_t, 2>{7, 8}) == bytes{7, 8});
  CHECK(encoded(std::optional<std::uint8_t>{9}) == bytes{1, 9});
  CHECK(encoded(std::optional<std::uint8_t>{}) == bytes{0});
}

TEST_CASE("every kind of field survives its encoding") {
  const auto data = encoded(sample_of_every_kind());
  decoder in{data};
  CHECK(in.read<every_kind>() == sample_of_every_kind());
  CHECK(in.finished());
}

TEST_CASE("negative zero and NaNs keep their bits") {
  for (const std::uint64_t bits : {0x8000000000000000, 0x7ff8000000000123UL, 0xfff8000000000000}) {
    const auto data = encoded(vec3{0, std::bit_cast<double>(bits), 0});
    CHECK(data != encoded(vec3{}));
    CHECK(std::bit_cast<std::uint64_t>(decoder{data}.read<vec3>().y) == bits);
  }
}

TEST_CASE("data that is cut anywhere is not ok") {
  const auto data = encoded(sample_of_every_kind());
  for (std::size_t size = 0; size < data.size(); ++size) {
    CAPTURE(size);
    decoder in{byte_view{data}.first(size)};
    in.read<every_kind>();
    CHECK_FALSE(in.ok());
  }
}

TEST_CASE("a decoder that has run out yields zeros, even where bytes are left") {
  const bytes data{1, 2, 3};
  decoder in{data};
  CHECK(in.read<std::uint32_t>() == 0);
  CHECK(in.read<std::uint8_t>() == 0);
  CHECK_FALSE(in.ok());
}

TEST_CASE("spare bytes are ok, but not finished") {
  const bytes data{1, 2};
  decoder in{data};
  CHECK(in.read<std::uint8_t>() == 1);
  CHECK(in.ok());
  CHECK_FALSE(in.finished());
}

TEST_CASE("a count beyond the data allocates nothing") {
  const bytes data{0xff, 0xff, 0xff, 0xff, 1, 2, 3};
  decoder in{data};
  CHECK(in.read<std::vector<std::string>>().capacity() == 0);
  CHECK_FALSE(in.ok());
}

} // namespace
} // namespace apiary
