#include "actors/cluster/endpoint.hpp"

#include <charconv>

namespace apiary::cluster {

result<endpoint> parse_endpoint(std::string_view text) {
  const auto colon = text.rfind(':');
  if (colon == std::string_view::npos || colon == 0)
    return fail("\"{}\" is not of the form HOST:PORT", text);

  std::uint16_t port = 0;
  const auto* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data() + colon + 1, end, port);
  if (parsed.ec != std::errc{} || parsed.ptr != end)
    return fail("\"{}\" does not end in a port from 0 to 65535", text);

  auto host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']'))
    host = host.substr(1, host.size() - 2);
  return endpoint{std::string{host}, port};
}

std::string to_string(const endpoint& where) {
  if (where.host.find(':') != std::string::npos)
    return fmt::format("[{}]:{}", where.host, where.port);
  return fmt::format("{}:{}", where.host, where.port);
}

} // namespace apiary::cluster
