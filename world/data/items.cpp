#include "world/data/items.hpp"

#include "protocol/assert.hpp"
#include "world/data/names.hpp"

#include <algorithm>
#include <array>

namespace apiary {
namespace {

struct pairing {
  std::string_view item;
  std::string_view block;
};

/// Items that place a block of another name.
constexpr auto placements = std::to_array<pairing>({
    {"beetroot_seeds", "beetroots"},
    {"carrot", "carrots"},
    {"cocoa_beans", "cocoa"},
    {"glow_berries", "cave_vines"},
    {"melon_seeds", "melon_stem"},
    {"pitcher_pod", "pitcher_crop"},
    {"potato", "potatoes"},
    {"powder_snow_bucket", "powder_snow"},
    {"pumpkin_seeds", "pumpkin_stem"},
    {"redstone", "redstone_wire"},
    {"string", "tripwire"},
    {"sweet_berries", "sweet_berry_bush"},
    {"torchflower_seeds", "torchflower_crop"},
    {"wheat_seeds", "wheat"},
});

/// Blocks that no item places directly: they are another form of one that an item does.
constexpr auto other_forms = std::to_array<pairing>({
    {"bamboo", "bamboo_sapling"},
    {"big_dripleaf", "big_dripleaf_stem"},
    {"cauldron", "lava_cauldron"},
    {"cauldron", "powder_snow_cauldron"},
    {"cauldron", "water_cauldron"},
    {"glow_berries", "cave_vines_plant"},
    {"kelp", "kelp_plant"},
    {"melon_seeds", "attached_melon_stem"},
    {"pumpkin_seeds", "attached_pumpkin_stem"},
    {"seagrass", "tall_seagrass"},
    {"twisting_vines", "twisting_vines_plant"},
    {"weeping_vines", "weeping_vines_plant"},
});

const tables::item& item_row(std::int32_t item) {
  ensure(item >= 0 && item < std::ssize(tables::items), "an item id is in range");
  return tables::items[item];
}

const pairing* find_pairing(std::span<const pairing> list, std::string_view pairing::* side,
                            std::string_view name) {
  const auto found = std::ranges::find(list, name, side);
  return found == list.end() ? nullptr : &*found;
}

/// A wall form is named as its item is, with "wall_" put in: "oak_wall_sign", "wall_torch".
std::optional<std::int32_t> item_of_wall_form(std::string_view block) {
  constexpr std::string_view marker = "wall_";
  const auto at = block.find(marker);
  if (at == std::string_view::npos)
    return std::nullopt;
  fmt::memory_buffer name;
  name.append(block.substr(0, at));
  name.append(block.substr(at + marker.size()));
  return find_item({name.data(), name.size()});
}

} // namespace

std::optional<std::int32_t> find_item(std::string_view name) {
  return find_row(tables::items, tables::items_by_name, name);
}

std::string_view item_name(std::int32_t item) {
  return item_row(item).name;
}

int max_stack_size(std::int32_t item) {
  return item_row(item).stack_size;
}

std::optional<block_state> block_of_item(std::int32_t item) {
  const auto& row = item_row(item);
  if (const auto* placement = find_pairing(placements, &pairing::item, row.name))
    return find_block(placement->block);
  // Air is an empty hand, and harvested wheat shares only its name with the crop.
  if (row.block < 0 || row.name == "air" || row.name == "wheat")
    return std::nullopt;
  return tables::blocks[row.block].default_state;
}

std::optional<std::int32_t> item_of_block(block_state state) {
  if (is_air(state))
    return std::nullopt;
  const auto name = block_name(state);
  if (const auto* placement = find_pairing(placements, &pairing::block, name))
    return find_item(placement->item);
  if (const auto* form = find_pairing(other_forms, &pairing::block, name))
    return find_item(form->item);
  const auto namesake = find_item(name);
  return namesake ? namesake : item_of_wall_form(name);
}

} // namespace apiary
