// Highway compiles this file once for each instruction set.

#include "protocol/cipher_lanes.hpp"

#include <algorithm>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "protocol/cipher_lanes.cpp"
#define HWY_DISABLED_TARGETS HWY_SSSE3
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
using block = hn::Vec<decltype(of_block)>;

/// Enough to keep the processor's units for AES busy.
constexpr std::size_t lane_count = 8;
using lane_jobs = std::array<lane_job, lane_count>;

HWY_INLINE block load(const aes_block& value) {
  return hn::LoadU(of_block, value.data());
}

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

/// Encrypts so many bytes of each.
void encrypt_bytes(const lane_jobs& jobs, std::size_t count) {
  std::array<decltype(cipher_lane::round_keys), lane_count> keys{};
  std::array<block, lane_count> recent{};
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    keys[lane] = jobs[lane].lane->round_keys;
    recent[lane] = load(jobs[lane].lane->recent);
  }
  for (std::size_t place = 0; place < count; ++place) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      auto pad = hn::Xor(recent[lane], load(keys[lane].front()));
#pragma GCC unroll 9
      for (std::size_t round = 1; round < 10; ++round)
        pad = hn::AESRound(pad, load(keys[lane][round]));
      auto& byte = jobs[lane].data[place];
      const auto sealed =
          hn::Xor(hn::AESLastRound(pad, load(keys[lane].back())), hn::Set(of_block, byte));
      byte = hn::GetLane(sealed);
      recent[lane] = hn::CombineShiftRightBytes<1>(of_block, sealed, recent[lane]);
    }
  }
  for (std::size_t lane = 0; lane < lane_count; ++lane)
    hn::StoreU(recent[lane], of_block, jobs[lane].lane->recent.data());
}

bool encrypt_jobs(std::span<const lane_job> jobs) {
  // Lanes for which no job is left work on this.
  cipher_lane idle_lane;
  std::array<std::uint8_t, 512> idle_data{};
  lane_jobs lanes{};
  for (auto next = jobs.begin();;) {
    for (auto& lane : lanes) {
      while (lane.data.empty() && next != jobs.end()) {
        lane = *next++;
        if (!lane.lane->has_round_keys)
          derive_round_keys(*lane.lane);
      }
      if (lane.data.empty() || lane.lane == &idle_lane)
        lane = {&idle_lane, idle_data};
    }
    if (std::ranges::count(lanes, &idle_lane, &lane_job::lane) == lane_count)
      return true;
    const auto count = std::ranges::min(lanes, {}, [](const lane_job& one) {
                         return one.data.size();
                       }).data.size();
    encrypt_bytes(lanes, count);
    for (auto& lane : lanes)
      lane.data = lane.data.subspan(count);
  }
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
