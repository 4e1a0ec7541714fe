#include "world/base/hash.hpp"

#include <xxhash.h>

namespace apiary {

digest digest_of(byte_view data, std::uint64_t seed) {
  return XXH3_64bits_withSeed(data.data(), data.size(), seed);
}

} // namespace apiary
