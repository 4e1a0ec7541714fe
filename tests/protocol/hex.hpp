#pragma once

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"
#include "protocol/writer.hpp"

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace apiary::test {

/// Reads pairs of hex digits, with spaces anywhere between them. 'Quoted' characters stand for
/// themselves.
inline bytes from_hex(std::string_view digits) {
  bytes out;
  while (!digits.empty()) {
    std::size_t used = 1;
    if (digits.front() == '\'') {
      used = digits.find('\'', 1) + 1;
      out.insert(out.end(), digits.begin() + 1, digits.begin() + used - 1);
    } else if (digits.front() != ' ') {
      used = 2;
      out.push_back(std::stoi(std::string{digits.substr(0, used)}, nullptr, 16));
    }
    digits.remove_prefix(used);
  }
  return out;
}

// Tests compare bytes as strings, which a failure prints readably.

inline std::string hex(byte_view content) {
  return fmt::format("{:02x}", fmt::join(content, " "));
}

inline std::string hex(std::string_view digits) {
  return hex(from_hex(digits));
}

template <class Write>
bytes written(Write write) {
  bytes content;
  protocol::writer out{content};
  write(out);
  return content;
}

template <class T>
std::string error_of(const result<T>& outcome) {
  return outcome ? "no error" : outcome.error().message;
}

} // namespace apiary::test
