#include "world/base/encoding.hpp"

namespace apiary {

void detail::append(bytes& out, const void* data, std::size_t size) {
  const auto* first = static_cast<const std::uint8_t*>(data);
  out.insert(out.end(), first, first + size);
}

} // namespace apiary
