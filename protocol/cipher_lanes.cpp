// Highway compiles this file once for each instruction set.

#include "protocol/cipher_lanes.hpp"

#include <algorithm>
#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "protocol/cipher_lanes.cpp"
#define HWY_DISABLED_TARGETS HWY_SSSE3
#define HWY_WANT_AVX3_DL
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace apiary::protocol::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || !HWY_ARCH_X86

bool encrypt_jobs(std::span<const lane_job> /*jobs*/) {
  return false;
}

#else

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::FixedTag<std::uint8_t, 16> of_block;
constexpr std::size_t block_size = sizeof(aes_block);

/// Enough to keep the processor's units for AES busy.
constexpr std::size_t vector_count = 8;

/// The key expansion of FIPS 197. Of a block whose bytes are all alike, a last round is the S-box.
void derive_round_keys(cipher_lane& lane) {
  constexpr std::array<std::uint8_t, 10> constants{1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1B, 0x36};
  for (std::size_t round = 0; round < constants.size(); ++round) {
    const auto& before = lane.round_keys[round];
    auto& key = lane.round_keys[round + 1];
    for (std::size_t place = 0; place < 4; ++place) {
      const auto rotated = hn::Set(of_block, before[12 + (place + 1) % 4]);
      key[place] = before[place] ^ hn::GetLane(hn::AESLastRound(rotated, hn::Zero(of_block)));
    }
    key[0] ^= constants[round];
    for (std::size_t place = 4; place < key.size(); ++place)
      key[place] = before[place] ^ key[place - 4];
  }
  lane.has_round_keys = true;
}

/// Streams side by side, `Width` of them to a vector. All take a block's worth of bytes at a step.
template <std::size_t Width>
class stream_bank {
public:
  void encrypt(std::span<const lane_job> waiting) {
    while (fill(waiting)) {
      step();
      drain();
    }
  }

private:
  static constexpr std::size_t lane_count = vector_count * Width;
  static constexpr hn::FixedTag<std::uint8_t, Width * block_size> of_vector{};
  using vector = hn::Vec<decltype(of_vector)>;
  /// A block of each lane.
  using blocks = std::array<std::uint8_t, lane_count * block_size>;

  static std::uint8_t* block_of(blocks& all, std::size_t lane) { return &all[lane * block_size]; }
  static HWY_INLINE vector load(blocks& all, std::size_t index) {
    return hn::Load(of_vector, block_of(all, index * Width));
  }

  void seat(std::size_t lane, const lane_job& job) {
    jobs_[lane] = job;
    if (!job.lane->has_round_keys)
      derive_round_keys(*job.lane);
    for (std::size_t round = 0; round < keys_.size(); ++round)
      std::ranges::copy(job.lane->round_keys[round], block_of(keys_[round], lane));
    std::ranges::copy(job.lane->recent, block_of(recent_, lane));
  }

  /// Returns whether any lane has work. The others encrypt leftovers, which nobody reads.
  bool fill(std::span<const lane_job>& waiting) {
    bool has_work = false;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const auto& data = jobs_[lane].data;
      for (; data.empty() && !waiting.empty(); waiting = waiting.subspan(1))
        seat(lane, waiting.front());
      if (data.size() >= block_size)
        std::memcpy(block_of(plain_, lane), data.data(), block_size);
      else
        std::ranges::copy(data, block_of(plain_, lane));
      has_work = has_work || !data.empty();
    }
    return has_work;
  }

  /// Leaves the ciphertext in `recent_`, as that is a stream's last 16 bytes.
  void step() {
    std::array<vector, vector_count> recent{};
    std::array<vector, vector_count> plain{};
    for (std::size_t index = 0; index < vector_count; ++index) {
      recent[index] = load(recent_, index);
      plain[index] = load(plain_, index);
    }
    for (std::size_t place = 0; place < block_size; ++place) {
#pragma GCC unroll 8
      for (std::size_t index = 0; index < vector_count; ++index) {
        auto pad = hn::Xor(recent[index], load(keys_.front(), index));
#pragma GCC unroll 9
        for (std::size_t round = 1; round < 10; ++round)
          pad = hn::AESRound(pad, load(keys_[round], index));
        const auto sealed = hn::Xor(hn::AESLastRound(pad, load(keys_.back(), index)), plain[index]);
        recent[index] = hn::CombineShiftRightBytes<1>(of_vector, sealed, recent[index]);
        plain[index] = hn::ShiftRightBytes<1>(of_vector, plain[index]);
      }
    }
    for (std::size_t index = 0; index < vector_count; ++index)
      hn::Store(recent[index], of_vector, block_of(recent_, index * Width));
  }

  void drain() {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      auto& [stream, data] = jobs_[lane];
      const auto* sealed = block_of(recent_, lane);
      const auto size = std::min(data.size(), block_size);
      if (size == block_size) {
        std::memcpy(data.data(), sealed, block_size);
        std::memcpy(stream->recent.data(), sealed, block_size);
      } else if (size > 0) {
        std::memcpy(data.data(), sealed, size);
        stream->go_on_after(data);
      }
      data = data.subspan(size);
    }
  }

  HWY_ALIGN std::array<blocks, std::tuple_size_v<decltype(cipher_lane::round_keys)>> keys_{};
  HWY_ALIGN blocks recent_{};
  HWY_ALIGN blocks plain_{};
  std::array<lane_job, lane_count> jobs_{};
};

bool encrypt_jobs(std::span<const lane_job> jobs) {
#if HWY_TARGET == HWY_AVX3_DL
  // Only here does one instruction take several blocks.
  if (jobs.size() > vector_count) {
    stream_bank<4>{}.encrypt(jobs);
    return true;
  }
#endif
  stream_bank<1>{}.encrypt(jobs);
  return true;
}

#endif

} // namespace
} // namespace apiary::protocol::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apiary::protocol {

HWY_EXPORT(encrypt_jobs);

bool encrypt_in_lanes(std::span<const lane_job> jobs) {
  return HWY_DYNAMIC_DISPATCH(encrypt_jobs)(jobs);
}

} // namespace apiary::protocol
#endif
