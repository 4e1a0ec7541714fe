#pragma once

#include "protocol/bytes.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace apiary::protocol {

using aes_block = std::array<std::uint8_t, 16>;

/// Where a stream of AES-128 in CFB8 mode has got to.
struct cipher_lane {
  /// The end of the ciphertext so far, which is at first the IV.
  aes_block recent{};
  /// The first is the key. The others are derived when they are first needed.
  std::array<aes_block, 11> round_keys{};
  bool has_round_keys = false;

  void go_on_after(byte_view ciphertext) {
    const auto newest = ciphertext.last(std::min(ciphertext.size(), recent.size()));
    std::ranges::copy(newest, std::shift_left(recent.begin(), recent.end(), std::ssize(newest)));
  }
};

struct lane_job {
  cipher_lane* lane = nullptr;
  std::span<std::uint8_t> data;
};

/// Encrypts in place, 8 or 32 streams at a time, which no library does. Returns false, having done
/// nothing, unless the processor is an x86 with instructions for AES.
bool encrypt_in_lanes(std::span<const lane_job> jobs);

} // namespace apiary::protocol
