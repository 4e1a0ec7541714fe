#include "world/column/section.hpp"

#include <algorithm>
#include <bit>

namespace apiary {
namespace {

unsigned bits_for(std::size_t palette_size) {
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

} // namespace

section::section(const section_states& states) {
  std::array<std::uint16_t, blocks_per_section> slots{};
  for (std::size_t index = 0, slot = 0; index < blocks_per_section; ++index) {
    const auto state = states[index];
    if (index == 0 || state != states[index - 1]) {
      slot = static_cast<std::size_t>(std::ranges::find(palette_, state) - palette_.begin());
      if (slot == palette_.size())
        palette_.push_back(state);
    }
    slots[index] = static_cast<std::uint16_t>(slot);

    block_count_ += static_cast<int>(!is_air(state));
    fluid_count_ += static_cast<int>(holds_fluid(state));
    auto& stack = obstacles_[index % 256];
    if (!collision_shape(state).empty())
      (is_full_cube(state) ? stack.full_cubes : stack.other_shapes) |= 1U << (index / 256);
  }

  bits_ = bits_for(palette_.size());
  words_.resize(words_for(bits_));
  for (std::size_t index = 0; index < blocks_per_section; ++index)
    words_[index * bits_ / 64] |= std::uint64_t{slots[index]} << (index * bits_ % 64);

  bytes canonical;
  encode(canonical);
  digest_ = digest_of(canonical);
}

section_ptr section::filled_with(block_state state) {
  static const auto empty = make_filled(air);
  return state == air ? empty : make_filled(state);
}

section_ptr section::decode(decoder& in) {
  const auto palette = in.read<std::vector<block_state>>();
  const auto words = in.read<std::vector<std::uint64_t>>();
  if (!in.ok() || palette.empty() || palette.size() > blocks_per_section
      || std::ranges::max(palette) >= block_state_count)
    return nullptr;
  const auto bits = bits_for(palette.size());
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
  apiary::encode(out, palette_);
  apiary::encode(out, words_);
}

section_states section::states() const {
  section_states all;
  for (std::size_t index = 0; index < blocks_per_section; ++index)
    all[index] = at(index);
  return all;
}

} // namespace apiary
