#pragma once

#include "protocol/result.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace apiary::cluster {

struct endpoint {
  /// A name or a numeric address.
  std::string host;
  std::uint16_t port = 0;
};

/// Reads HOST:PORT. An IPv6 address stands in square brackets.
result<endpoint> parse_endpoint(std::string_view text);

std::string to_string(const endpoint& where);

} // namespace apiary::cluster
