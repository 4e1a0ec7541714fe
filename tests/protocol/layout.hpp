#pragma once

// Compares packets with their bytes.

#include "tests/protocol/hex.hpp"

#include <doctest/doctest.h>

namespace apiary::test {

template <class Packet>
bytes encoded(const Packet& packet) {
  return written([&](protocol::writer& out) { encode(out, packet); });
}

template <class Packet>
void check(const Packet& packet, std::string_view digits) {
  CHECK(hex(encoded(packet)) == hex(digits));
}

inline const std::string one_two = " 0000000000000001 0000000000000002 ";
inline const std::string unit_x = " 3ff0000000000000 0000000000000000 0000000000000000 ";
inline const std::string unit_z = " 0000000000000000 0000000000000000 3ff0000000000000 ";

} // namespace apiary::test
