#include "protocol/item_codec.hpp"

#include "protocol/item_components.hpp"

#include <schemas/game_tables.hpp>

#include <map>
#include <set>

namespace apiary::protocol {
namespace {

constexpr std::int32_t air = 0;
constexpr std::size_t max_patch_entries = 256;

std::int32_t read_item(reader& in) {
  return in.within(in.varint(), 0, tables::items.size() - 1, "item");
}

std::int32_t read_count(reader& in) {
  return in.within(in.varint(), 0, max_stack_count, "item count");
}

std::int32_t read_component_type(reader& in) {
  return in.within(in.varint(), 0, tables::data_component_types.size() - 1, "component type");
}

/// Ordered by type, so that equal patches have equal bytes.
struct component_patch {
  std::map<std::int32_t, bytes> added;
  std::set<std::int32_t> removed;
};

bytes encode_patch(const component_patch& patch) {
  bytes encoded;
  if (patch.added.empty() && patch.removed.empty())
    return encoded;
  writer out{encoded};
  out.count(patch.added.size());
  out.count(patch.removed.size());
  for (const auto& [type, value] : patch.added) {
    out.varint(type);
    out.raw(value);
  }
  for (const std::int32_t type : patch.removed)
    out.varint(type);
  return encoded;
}

} // namespace

void write_stack(writer& out, const item_stack& stack) {
  if (stack.count <= 0 || stack.item == air) {
    out.varint(0);
    return;
  }
  out.varint(stack.count);
  out.varint(stack.item);
  if (stack.components.empty()) {
    out.count(0);
    out.count(0);
  } else {
    out.raw(stack.components);
  }
}

checked_stack read_untrusted_stack(reader& in) {
  const std::int32_t count = read_count(in);
  if (count == 0)
    return {};
  const std::int32_t item = read_item(in);
  const std::size_t added = in.count(max_patch_entries, "component count");
  const std::size_t removed = in.count(max_patch_entries, "component count");

  component_patch patch;
  bool altered = false;
  std::size_t room = max_component_bytes;
  for (std::size_t i = 0; i < added; ++i) {
    const std::int32_t type = read_component_type(in);
    const byte_view untrusted = in.byte_array(in.rest().size());
    auto value = untrusted.size() <= room ? checked_component(type, untrusted) : std::nullopt;
    if (value && value->size() <= room) {
      room -= value->size();
      patch.added[type] = std::move(*value);
    } else {
      altered = true;
    }
  }
  for (std::size_t i = 0; i < removed; ++i) {
    const std::int32_t type = read_component_type(in);
    patch.added.erase(type);
    patch.removed.insert(type);
  }
  if (item == air)
    return {};
  return {{item, count, encode_patch(patch)}, altered};
}

serverbound::predicted_stack read_predicted_stack(reader& in) {
  if (!in.boolean())
    return {};
  const std::int32_t item = read_item(in);
  const std::int32_t count = read_count(in);
  const std::size_t added = in.count(max_patch_entries, "component count");
  for (std::size_t i = 0; i < added; ++i) {
    read_component_type(in);
    in.i32();
  }
  const std::size_t removed = in.count(max_patch_entries, "component count");
  for (std::size_t i = 0; i < removed; ++i)
    read_component_type(in);
  // Bots send an emptied slot as present, with nothing in it.
  if (item == air || count == 0)
    return {};
  return {item, count, added + removed > 0};
}

} // namespace apiary::protocol
