#include "world/base/random.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <set>

namespace apiary {
namespace {

keyed_random stroll_random() {
  return {1, 2, {3, 4}, "stroll"};
}

TEST_CASE("hashes equal the published values of their algorithms") {
  CHECK(hash_of(0) == 0xe220a8397b1dcdaf);
  CHECK(key_of("a") == 0xe40c292c);
  CHECK(digest_of({}) == 0x2d06800538d394c2);
}

TEST_CASE("hashes depend on order and seed") {
  CHECK(hash_of(1, 2) != hash_of(2, 1));
  CHECK(hash_of(0) != hash_of(0, 0));
  CHECK(digest_of(bytes{1}, 1) != digest_of(bytes{1}, 2));
}

TEST_CASE("the same key gives the same draws, and each draw is new") {
  auto one = stroll_random();
  auto other = stroll_random();
  const auto first = one.next();
  const auto second = one.next();
  CHECK(first != second);
  CHECK(other.next() == first);
  CHECK(other.next() == second);
}

TEST_CASE("every part of the key matters") {
  const std::set draws{stroll_random().next(),
                       keyed_random{0, 2, {3, 4}, "stroll"}.next(),
                       keyed_random{1, 0, {3, 4}, "stroll"}.next(),
                       keyed_random{2, 1, {3, 4}, "stroll"}.next(),
                       keyed_random{1, 2, {0, 4}, "stroll"}.next(),
                       keyed_random{1, 2, {3, 0}, "stroll"}.next(),
                       keyed_random{1, 2, {3, 4}, "look"}.next()};
  CHECK(draws.size() == 7);
}

TEST_CASE("the first draws of consecutive ticks spread evenly over their range") {
  std::array<int, 6> whole{};
  std::array<int, 6> real{};
  for (game_tick tick = 0; tick < 6000; ++tick) {
    ++whole.at(keyed_random{1, tick, {}, "whole"}.below(6));
    ++real.at(static_cast<std::size_t>(keyed_random{1, tick, {}, "real"}.between(-2, 4) + 2));
  }
  for (const auto& counts : {whole, real}) {
    CHECK(std::ranges::min(counts) > 880);
    CHECK(std::ranges::max(counts) < 1120);
  }
}

TEST_CASE("derived UUIDs are distinct, of version 4, and independent of the draws") {
  auto random = stroll_random();
  random.next();
  std::set<uuid> made;
  for (std::uint64_t serial = 0; serial < 50; ++serial) {
    const auto id = random.derive_uuid(serial);
    CHECK(id == stroll_random().derive_uuid(serial));
    CHECK((id.high & 0xf000) == 0x4000);
    CHECK((id.low >> 62) == 2);
    made.insert(id);
  }
  CHECK(made.size() == 50);
}

} // namespace
} // namespace apiary
