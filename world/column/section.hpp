#pragma once

#include "protocol/geometry.hpp"
#include "world/base/encoding.hpp"
#include "world/base/hash.hpp"
#include "world/data/blocks.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <memory>
#include <mutex>
#include <vector>

namespace apiary {

inline constexpr std::size_t blocks_per_section = 4096;
using section_states = std::array<block_state, blocks_per_section>;

constexpr std::size_t index_in_section(block_pos pos) {
  return static_cast<std::size_t>(((pos.y & 15) << 8) | ((pos.z & 15) << 4) | (pos.x & 15));
}

/// The 16 blocks above one another at some x and z of a section, one bit each, from the bottom.
struct obstacles {
  std::uint16_t full_cubes = 0;
  std::uint16_t other_shapes = 0;
};

struct obstacle_map {
  std::array<obstacles, 256> stacks{};

  obstacles at(int x, int z) const { return stacks[((z & 15) << 4) | (x & 15)]; }
};

class section;
using section_ptr = std::shared_ptr<const section>;

/// 16x16x16 blocks. A section never changes, so columns, halos and views share it freely.
class section {
public:
  explicit section(const section_states& states);

  /// There is one for each state.
  static section_ptr filled_with(block_state state);

  /// Null if the data is not a section.
  static section_ptr decode(decoder& in);
  void encode(bytes& out) const;

  block_state at(std::size_t index) const { return palette_[slot_at(index)]; }

  /// Worked out for the first who asks, on any thread: nothing ever moves through most sections.
  const obstacle_map& collisions() const {
    const auto* known = obstacles_.load(std::memory_order_acquire);
    return known != nullptr ? *known : map_obstacles();
  }

  section_states states() const;

  /// Every state that occurs, once.
  std::span<const block_state> palette() const { return palette_; }

  int block_count() const { return block_count_; }
  int fluid_count() const { return fluid_count_; }
  digest content_digest() const { return digest_; }

private:
  std::uint32_t slot_at(std::size_t index) const {
    const auto bit = index * bits_;
    std::uint32_t window = 0;
    // Room to read past the end would put the slots in the allocator's next size, a quarter more.
    const auto first = std::min(bit / 8, slots_.size() - sizeof window);
    std::memcpy(&window, &slots_[first], sizeof window);
    return (window >> (bit - 8 * first)) & ((1U << bits_) - 1);
  }

  const obstacle_map& map_obstacles() const;

  /// In the order of first use, which makes the encoding canonical.
  std::vector<block_state> palette_;
  /// Indexes into the palette, of as few bits as will do.
  bytes slots_;
  unsigned bits_ = 0;

  mutable std::atomic<const obstacle_map*> obstacles_ = nullptr;
  mutable std::once_flag obstacles_mapped_;
  mutable std::unique_ptr<const obstacle_map> kept_obstacles_;

  int block_count_ = 0;
  int fluid_count_ = 0;
  digest digest_ = 0;
};

} // namespace apiary
