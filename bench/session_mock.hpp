#pragma once

#include <cstdint>
#include <string>
#include <thread>

namespace apiary::bench {

/// Stands in for Mojang's session server, on loopback. It vouches for any name.
class session_mock {
public:
  session_mock();
  session_mock(const session_mock&) = delete;
  session_mock& operator=(const session_mock&) = delete;
  ~session_mock();

  std::string url() const;

private:
  std::pair<int, std::uint16_t> door_;
  std::thread thread_;
};

} // namespace apiary::bench
