#include "protocol/paletted_container.hpp"

#include "protocol/assert.hpp"
#include "protocol/registry_size.hpp"

#include <schemas/game_tables.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <vector>

namespace apiary::protocol {
namespace {

struct container_format {
  std::size_t entries;
  unsigned min_palette_bits;
  unsigned max_palette_bits;
  /// A client reads values without a palette at the width of its whole registry, whatever it is
  /// told.
  std::size_t registry_size;
};

unsigned bits_for(std::size_t distinct_values) {
  return static_cast<unsigned>(std::bit_width(distinct_values - 1));
}

void write_container(writer& out, std::span<const std::uint16_t> values,
                     const container_format& format) {
  ensure(values.size() == 1 || values.size() == format.entries, "a container is whole");
  if (std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end()) {
    out.u8(0);
    out.varint(values.front());
    return;
  }

  std::vector<std::uint16_t> palette{values.front()};
  std::array<std::uint16_t, blocks_per_section> indexes{};
  for (std::size_t i = 1; i < values.size(); ++i) {
    // Terrain comes in runs, which spare most of the searches.
    if (values[i] == values[i - 1]) {
      indexes[i] = indexes[i - 1];
      continue;
    }
    indexes[i] =
        static_cast<std::uint16_t>(std::ranges::find(palette, values[i]) - palette.begin());
    if (indexes[i] == palette.size())
      palette.push_back(values[i]);
    if (bits_for(palette.size()) > format.max_palette_bits) {
      const unsigned bits = bits_for(format.registry_size);
      out.u8(static_cast<std::uint8_t>(bits));
      write_packed(out, values, bits);
      return;
    }
  }

  const unsigned bits = std::max(bits_for(palette.size()), format.min_palette_bits);
  out.u8(static_cast<std::uint8_t>(bits));
  out.count(palette.size());
  for (const std::uint16_t value : palette)
    out.varint(value);
  write_packed(out, std::span{indexes}.first(values.size()), bits);
}

} // namespace

void write_block_states(writer& out, std::span<const std::uint16_t> states) {
  write_container(out, states, {blocks_per_section, 4, 8, tables::block_states.size()});
}

void write_biomes(writer& out, std::span<const std::uint16_t> biomes) {
  static const container_format format{biomes_per_section, 1, 3, registry_size("worldgen/biome")};
  write_container(out, biomes, format);
}

void write_packed(writer& out, std::span<const std::uint16_t> values, unsigned bits) {
  const std::size_t per_long = 64 / bits;
  for (std::size_t start = 0; start < values.size(); start += per_long) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < std::min(per_long, values.size() - start); ++i)
      word |= std::uint64_t{values[start + i]} << (i * bits);
    out.u64(word);
  }
}

} // namespace apiary::protocol
