#include "actors/cluster/frames.hpp"

#include "actors/cluster/limits.hpp"
#include "protocol/assert.hpp"

#include <algorithm>
#include <bit>

namespace apiary::cluster {

namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t control_bit = 1U << 31;

} // namespace

frame_header make_frame_header(channel carried, std::size_t size) {
  ensure(size < control_bit, "a frame's size fits its header");
  return std::bit_cast<frame_header>(static_cast<std::uint32_t>(size)
                                     | (carried == channel::control ? control_bit : 0));
}

result<frame_reader::contents> frame_reader::read(byte_view input) {
  contents found;
  while (!input.empty()) {
    if (missing_ == 0) {
      header_[header_size_++] = input.front();
      input = input.subspan(1);
      if (header_size_ < header_.size())
        continue;
      header_size_ = 0;
      const auto word = std::bit_cast<std::uint32_t>(header_);
      channel_ = (word & control_bit) != 0 ? channel::control : channel::middleman;
      missing_ = word & ~control_bit;
      if (missing_ > limits::control_message_bytes)
        return fail("it announced a frame of {} bytes", missing_);
      continue;
    }
    const auto part = input.first(std::min(missing_, input.size()));
    input = input.subspan(part.size());
    missing_ -= part.size();
    if (channel_ == channel::middleman) {
      found.stream.push_back(part);
    } else {
      message_.insert(message_.end(), part.begin(), part.end());
      if (missing_ == 0)
        found.messages.push_back(std::exchange(message_, {}));
    }
  }
  return found;
}

} // namespace apiary::cluster
