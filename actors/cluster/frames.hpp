#pragma once

// Inside TLS, control messages and the middleman's byte stream share a connection as frames.
//
// A frame's header is 32 bits, little-endian: its size, with the top bit set for a control message.
// An empty frame of the middleman's stream is a heartbeat.

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

#include <array>

namespace apiary::cluster {

enum class channel : std::uint8_t { middleman, control };

using frame_header = std::array<std::uint8_t, 4>;

frame_header make_frame_header(channel carried, std::size_t size);

/// Takes frames apart, however the stream was cut.
class frame_reader {
public:
  struct contents {
    /// Parts of the input: the middleman's stream is passed on without a copy.
    std::vector<byte_view> stream;
    std::vector<bytes> messages;
  };

  result<contents> read(byte_view input);

private:
  frame_header header_{};
  std::size_t header_size_ = 0;
  channel channel_ = channel::middleman;
  std::size_t missing_ = 0;
  bytes message_;
};

} // namespace apiary::cluster
