#include "protocol/uuid.hpp"

#include "protocol/assert.hpp"
#include "protocol/reader.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>
#include <charconv>

namespace apiary {

std::string to_string(const uuid& id) {
  const std::string hex = fmt::format("{:016x}{:016x}", id.high, id.low);
  return fmt::format("{}-{}-{}-{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 4),
                     hex.substr(16, 4), hex.substr(20));
}

std::optional<uuid> parse_uuid(std::string_view text) {
  constexpr std::array<std::size_t, 5> widths{8, 4, 4, 4, 12};
  std::array<std::uint64_t, widths.size()> groups{};
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const bool last = i + 1 == groups.size();
    const std::size_t size = last ? text.size() : text.find('-');
    if (size > widths[i])
      return std::nullopt;
    const std::string_view digits = text.substr(0, size);
    const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), groups[i], 16);
    if (failure != std::errc{} || end != digits.end())
      return std::nullopt;
    text.remove_prefix(last ? size : size + 1);
  }
  return uuid{groups[0] << 32U | groups[1] << 16U | groups[2], groups[3] << 48U | groups[4]};
}

uuid offline_uuid(std::string_view player_name) {
  const std::string seed = fmt::format("OfflinePlayer:{}", player_name);
  std::array<std::uint8_t, 16> digest{};
  ensure(EVP_Digest(seed.data(), seed.size(), digest.data(), nullptr, EVP_md5(), nullptr) == 1,
         "OpenSSL provides MD5");
  digest[6] = (digest[6] & 0x0FU) | 0x30U; // version 3: derived from a name
  digest[8] = (digest[8] & 0x3FU) | 0x80U; // the standard variant
  return protocol::reader{digest}.unique_id();
}

} // namespace apiary
