#include "protocol/frame.hpp"

#include "protocol/assert.hpp"
#include "protocol/deflate.hpp"
#include "protocol/limits.hpp"
#include "protocol/reader.hpp"
#include "protocol/writer.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <utility>

namespace apiary::protocol {
namespace {

constexpr std::size_t max_length_bytes = varint_size(limits::frame_bytes);

// libdeflate's state is large and keeps nothing between calls, so a thread's connections share it.

libdeflate_decompressor* decompressor() {
  thread_local const std::unique_ptr<libdeflate_decompressor,
                                     decltype(&libdeflate_free_decompressor)>
      state{libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
  ensure(state != nullptr, "there is memory for a decompressor");
  return state.get();
}

result<bytes> inflate(byte_view compressed, std::size_t size) {
  bytes packet(size);
  std::size_t used = 0;
  const auto outcome = libdeflate_zlib_decompress_ex(
      decompressor(), compressed.data(), compressed.size(), packet.data(), size, &used, nullptr);
  if (outcome == LIBDEFLATE_BAD_DATA)
    return fail("a compressed packet is corrupt");
  if (outcome != LIBDEFLATE_SUCCESS || used != compressed.size())
    return fail("a compressed packet does not have its stated size of {} bytes", size);
  return packet;
}

result<> encode_frame(byte_view packet, std::int32_t threshold, writer& out) {
  const bool has_size_field = threshold >= 0;
  const bool compress = has_size_field && packet.size() >= static_cast<std::size_t>(threshold);
  const bytes compressed = compress ? deflate(packet) : bytes{};
  const byte_view content = compress ? compressed : packet;
  const std::size_t size_field = compress ? packet.size() : 0;
  const std::size_t length = content.size() + (has_size_field ? varint_size(size_field) : 0);
  if (length > limits::frame_bytes || packet.size() > limits::sent_packet_bytes)
    return fail("a packet of {} bytes is too large to send", packet.size());
  out.count(length);
  if (has_size_field)
    out.count(size_field);
  out.raw(content);
  return {};
}

/// Does the same for the moves of a crowd, which are millions a second: for the first packets, as
/// long as they are short and only lack a size field. Returns how many bytes it has used.
std::size_t encode_short_frames(byte_view batch, std::int32_t threshold, bytes& wire) {
  // Each is copied at this size, and the next overwrites what was too much.
  constexpr std::size_t longest = 32;
  if (std::cmp_less_equal(threshold, longest))
    return 0;
  std::array<std::uint8_t, 4096> staged; // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t used = 0;
  std::size_t filled = 0;
  for (std::size_t size = 0; used + longest < batch.size() && (size = batch[used]) <= longest;
       used += size + 1) {
    if (filled + 2 + longest > staged.size())
      writer{wire}.raw(std::span{staged}.first(std::exchange(filled, 0)));
    staged[filled] = static_cast<std::uint8_t>(size + 1);
    staged[filled + 1] = 0;
    std::memcpy(&staged[filled + 2], &batch[used + 1], longest);
    filled += size + 2;
  }
  writer{wire}.raw(std::span{staged}.first(filled));
  return used;
}

} // namespace

result<> encode_frames(byte_view batch, std::int32_t threshold, bytes& wire) {
  writer out{wire};
  while (!(batch = batch.subspan(encode_short_frames(batch, threshold, wire))).empty()) {
    reader in{batch};
    const byte_view packet = in.byte_array(batch.size());
    ensure(!packet.empty(), "a batch consists of whole packets");
    if (auto encoded = encode_frame(packet, threshold, out); !encoded)
      return encoded;
    batch = in.rest();
  }
  return {};
}

frame_decoder::frame_decoder() : packet_limit_{limits::sent_packet_bytes} {}

bytes frame_decoder::take_unread() {
  auto unread = std::exchange(buffer_, {});
  unread.erase(unread.begin(),
               unread.begin() + static_cast<std::ptrdiff_t>(std::exchange(consumed_, 0)));
  return unread;
}

void frame_decoder::feed(byte_view received) {
  buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(consumed_));
  consumed_ = 0;
  writer{buffer_}.raw(received);
}

result<std::optional<bytes>> frame_decoder::next() {
  const byte_view unread = byte_view{buffer_}.subspan(consumed_);
  const byte_view header = unread.first(std::min(unread.size(), max_length_bytes));
  if (std::ranges::all_of(header, [](std::uint8_t byte) { return byte >= 0x80; })) {
    if (header.size() == max_length_bytes)
      return fail("a frame is longer than {} bytes", limits::frame_bytes);
    return std::nullopt;
  }

  reader in{unread};
  const auto length = static_cast<std::size_t>(in.varint());
  if (length > packet_limit_)
    return fail("a frame of {} bytes is over the limit of {}", length, packet_limit_);
  if (length > in.rest().size())
    return std::nullopt;
  const byte_view frame = in.raw(length);
  consumed_ = buffer_.size() - in.rest().size();

  auto packet = unpack(frame);
  if (!packet)
    return tl::unexpected{packet.error()};
  if (packet->empty())
    return fail("a frame is empty");
  return std::move(*packet);
}

result<bytes> frame_decoder::unpack(byte_view frame) const {
  reader in{frame};
  const std::int32_t size = threshold_ < 0 ? 0 : in.varint();
  if (size == 0)
    return bytes(in.rest().begin(), in.rest().end());
  if (size < threshold_)
    return fail("a compressed packet of {} bytes is under the threshold of {}", size, threshold_);
  if (static_cast<std::size_t>(size) > packet_limit_)
    return fail("a packet of {} bytes is over the limit of {}", size, packet_limit_);
  return inflate(in.rest(), static_cast<std::size_t>(size));
}

} // namespace apiary::protocol
