#include "protocol/packet_batch.hpp"

namespace apiary::protocol {

// Most packets are under 128 bytes, so one byte is set aside for the length, and only longer
// packets are moved to make room.
std::size_t packet_batch::begin_packet() {
  // Growing from one byte would take seven allocations for what most batches hold.
  constexpr std::size_t usual_size = 128;
  bytes_.reserve(usual_size);
  bytes_.push_back(0);
  return bytes_.size() - 1;
}

void packet_batch::end_packet(std::size_t start) {
  const std::size_t length = bytes_.size() - start - 1;
  if (varint_size(length) == 1) {
    bytes_[start] = static_cast<std::uint8_t>(length);
    return;
  }
  bytes prefix;
  writer{prefix}.count(length);
  bytes_[start] = prefix.back();
  bytes_.insert(bytes_.begin() + static_cast<std::ptrdiff_t>(start), prefix.begin(),
                prefix.end() - 1);
}

} // namespace apiary::protocol
