#include "world/data/world_clocks.hpp"

#include "world/data/registries.hpp"
#include "world/data/registry_rows.hpp"

namespace apiary {
namespace {

timeline timeline_of(const registry_row& row) {
  const auto period = static_cast<std::int64_t>(row.number("period_ticks"));
  return {row.id, row.name, find_entry("world_clock", row.string("clock")).value(),
          period > 0 ? std::optional{period} : std::nullopt};
}

/// A marker is its ticks alone, or a compound with `ticks` and `show_in_commands`.
time_marker marker_of(const nbt::field& entry, const timeline& line) {
  if (const auto* ticks = entry.content.as<std::int32_t>())
    return {entry.name, *ticks, line.period};
  const registry_row details{.fields = entry.content};
  return {entry.name, static_cast<std::int64_t>(details.number("ticks")), line.period,
          details.number("show_in_commands") != 0};
}

std::vector<world_clock> read_world_clocks() {
  auto clocks = convert_registry(
      "world_clock", [](const registry_row& row) { return world_clock{row.id, row.name}; });
  for (const registry_row& row : registry_rows("timeline")) {
    const timeline line = timeline_of(row);
    if (const auto* markers = row.fields.find("time_markers"))
      for (const nbt::field& entry : std::get<nbt::compound>(markers->data))
        clocks[line.clock].markers.push_back(marker_of(entry, line));
  }
  return clocks;
}

} // namespace

std::int64_t time_marker::next_after(std::int64_t now) const {
  if (!period)
    return ticks;
  const std::int64_t wait = ticks - now % *period;
  return now + (wait > 0 ? wait : wait + *period);
}

const time_marker* world_clock::find_marker(std::string_view marker) const {
  return find_by_name<time_marker>(markers, marker);
}

std::span<const world_clock> world_clocks() {
  static const auto clocks = read_world_clocks();
  return clocks;
}

std::span<const timeline> timelines() {
  static const auto lines = convert_registry("timeline", timeline_of);
  return lines;
}

const world_clock* find_world_clock(std::string_view name) {
  return find_by_name(world_clocks(), name);
}

const timeline* find_timeline(std::string_view name) {
  return find_by_name(timelines(), name);
}

} // namespace apiary
