#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace apiary::game {

/// Where each character of some UTF-8 starts, and then where the last one ends.
inline std::vector<std::size_t> character_offsets(std::string_view utf8) {
  std::vector<std::size_t> offsets;
  for (std::size_t at = 0; at < utf8.size(); ++at)
    if ((static_cast<unsigned char>(utf8[at]) & 0xC0U) != 0x80U)
      offsets.push_back(at);
  offsets.push_back(utf8.size());
  return offsets;
}

} // namespace apiary::game
