#include "world/syntax/item_slots.hpp"

#include <array>

namespace apiary::syntax {
namespace {

struct slot_name {
  std::string_view name;
  std::int32_t first;
  /// If not zero, the name is followed by a dot and a number below this.
  std::int32_t count = 0;
};

constexpr auto slot_names = std::to_array<slot_name>({
    {"contents", 0},         {"container", 0, 54},
    {"hotbar", 0, 9},        {"inventory", 9, 27},
    {"enderchest", 200, 27}, {"mob.inventory", 300, 8},
    {"villager", 300, 8},    {"horse", 500, 15},
    {"weapon", 98},          {"weapon.mainhand", 98},
    {"weapon.offhand", 99},  {"armor.head", 103},
    {"armor.chest", 102},    {"armor.legs", 101},
    {"armor.feet", 100},     {"armor.body", 105},
    {"saddle", 106},         {"horse.chest", 499},
    {"player.cursor", 499},  {"player.crafting", 500, 4},
});

} // namespace

parsed<slot_range> read_item_slots(scanner& in) {
  const auto written = in.take_until_space();
  const bool is_equipment = written == "weapon.*" || written == "armor.*";
  const auto dot = written.rfind('.');
  const auto suffix = dot == std::string_view::npos ? "" : written.substr(dot + 1);
  slot_range range;
  for (const auto& [name, first, count] : slot_names) {
    if (count == 0
        && (is_equipment ? name.starts_with(written.substr(0, dot + 1)) : name == written))
      range.slots.push_back(first);
    if (name == written.substr(0, dot))
      for (std::int32_t index = 0; index < count; ++index)
        if (suffix == "*" || suffix == std::to_string(index))
          range.slots.push_back(first + index);
  }
  if (range.slots.empty())
    return error_at(in.cursor(), "slot.unknown", {written});
  return range;
}

parsed<std::int32_t> read_item_slot(scanner& in) {
  const auto start = in.cursor();
  return read_item_slots(in).and_then([&](const slot_range& range) -> parsed<std::int32_t> {
    if (range.slots.size() > 1)
      return error_at(in.cursor(), "slot.only_single_allowed", {in.since(start)});
    return range.slots.front();
  });
}

} // namespace apiary::syntax
