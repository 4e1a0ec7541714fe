#include "world/column/section.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

namespace apiary {
namespace {

/// Zero or a power of two. Saves and digests depend on it.
unsigned encoded_bits_for(std::size_t palette_size) {
  return palette_size == 1 ? 0 : std::bit_ceil<unsigned>(std::bit_width(palette_size - 1));
}

std::size_t words_for(unsigned bits) {
  return std::max<std::size_t>(1, blocks_per_section * bits / 64);
}

section_ptr make_filled(block_state state) {
  section_states states;
  states.fill(state);
  return std::make_shared<section>(states);
}

using section_slots = std::array<std::uint16_t, blocks_per_section>;

/// Fills an empty palette in the order of first use, and gives each block's index into it.
section_slots index_into(std::vector<block_state>& palette, const section_states& states) {
  // Never cleared: an entry counts only if the palette agrees with it.
  thread_local std::vector<std::uint16_t> last_slots(block_state_count);
  const std::span slot_by_state{last_slots};
  section_slots slots;
  for (std::size_t index = 0; index < blocks_per_section; ++index) {
    const auto state = states[index];
    auto& slot = slot_by_state[state];
    if (slot >= palette.size() || palette[slot] != state) {
      slot = static_cast<std::uint16_t>(palette.size());
      palette.push_back(state);
    }
    slots[index] = slot;
  }
  return slots;
}

/// From the lowest bit of the first word on. An index may straddle two words.
std::vector<std::uint64_t> pack_slots(const section_slots& slots, unsigned bits) {
  std::vector<std::uint64_t> words(words_for(bits));
  auto next = words.begin();
  std::uint64_t word = 0;
  unsigned filled = 0;
  for (const std::uint64_t slot : slots) {
    word |= slot << filled;
    filled += bits;
    if (filled >= 64) {
      *next++ = word;
      filled -= 64;
      word = slot >> (bits - filled);
    }
  }
  return words;
}

obstacles obstacles_of(block_state state) {
  const bool collides = !collision_shape(state).empty();
  return {collides && is_full_cube(state), collides && !is_full_cube(state)};
}

} // namespace

section::section(const section_states& states) {
  const auto slots = index_into(palette_, states);
  palette_.shrink_to_fit();
  // Both counts are summed as one word.
  std::vector<std::uint32_t> shares(palette_.size());
  std::ranges::transform(palette_, shares.begin(), [](block_state state) {
    return (is_air(state) ? 0U : 1U) | (holds_fluid(state) ? 1U << 16U : 0U);
  });
  std::uint32_t counts = 0;
  for (const auto slot : slots)
    counts += shares[slot];
  block_count_ = static_cast<std::uint16_t>(counts);
  fluid_count_ = static_cast<int>(counts >> 16U);

  static_assert(std::endian::native == std::endian::little, "words are read back as bytes");
  bits_ = std::bit_width(palette_.size() - 1);
  auto words = pack_slots(slots, bits_);
  const auto packed = std::as_bytes(std::span{words});
  slots_.resize(packed.size());
  std::memcpy(slots_.data(), packed.data(), packed.size());

  if (const auto encoded_bits = encoded_bits_for(palette_.size()); encoded_bits != bits_)
    words = pack_slots(slots, encoded_bits);
  auto canonical = encoded(palette_);
  apiary::encode(canonical, words);
  digest_ = digest_of(canonical);
}

const obstacle_map& section::map_obstacles() const {
  std::call_once(obstacles_mapped_, [this] {
    std::vector<obstacles> shapes(palette_.size());
    std::ranges::transform(palette_, shapes.begin(), obstacles_of);
    auto made = std::make_unique<obstacle_map>();
    for (std::size_t index = 0; index < blocks_per_section; ++index) {
      const auto shape = shapes[slot_at(index)];
      const auto y = index / made->stacks.size();
      auto& stack = made->stacks[index % made->stacks.size()];
      stack.full_cubes |= shape.full_cubes << y;
      stack.other_shapes |= shape.other_shapes << y;
    }
    kept_obstacles_ = std::move(made);
    obstacles_.store(kept_obstacles_.get(), std::memory_order_release);
  });
  return *kept_obstacles_;
}

section_ptr section::filled_with(block_state state) {
  static const auto empty = make_filled(air);
  if (state == air)
    return empty;
  static std::mutex guard;
  static std::map<block_state, section_ptr> made;
  const std::scoped_lock lock{guard};
  auto& filled = made[state];
  if (!filled)
    filled = make_filled(state);
  return filled;
}

section_ptr section::decode(decoder& in) {
  const auto palette = in.read<std::vector<block_state>>();
  const auto words = in.read<std::vector<std::uint64_t>>();
  if (!in.ok() || palette.empty() || palette.size() > blocks_per_section
      || std::ranges::max(palette) >= block_state_count)
    return nullptr;
  const auto bits = encoded_bits_for(palette.size());
  if (words.size() != words_for(bits))
    return nullptr;
  if (bits == 0)
    return filled_with(palette.front());

  section_states states;
  for (std::size_t index = 0; index < blocks_per_section; ++index) {
    const auto slot = (words[index * bits / 64] >> (index * bits % 64)) & ((1U << bits) - 1);
    if (slot >= palette.size())
      return nullptr;
    states[index] = palette[slot];
  }
  return std::make_shared<section>(states);
}

void section::encode(bytes& out) const {
  section_slots slots;
  for (std::size_t index = 0; index < blocks_per_section; ++index)
    slots[index] = static_cast<std::uint16_t>(slot_at(index));
  apiary::encode(out, palette_);
  apiary::encode(out, pack_slots(slots, encoded_bits_for(palette_.size())));
}

section_states section::states() const {
  section_states all;
  for (std::size_t index = 0; index < blocks_per_section; ++index)
    all[index] = at(index);
  return all;
}

} // namespace apiary
