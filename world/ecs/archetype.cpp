#include "world/ecs/archetype.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace apiary::ecs {
namespace {

void place_fields(archetype& shape) {
  auto by_alignment = shape.by_key;
  std::ranges::stable_sort(by_alignment, std::greater{},
                           [](data_id id) { return type_of(id).values.alignment; });
  shape.row_size = archetype::entities_offset + sizeof(entity);
  for (const auto id : by_alignment) {
    const auto& values = type_of(id).values;
    if (values.size == 0) {
      shape.offsets[id] = static_cast<std::uint32_t>(shape.foreign.size());
      shape.foreign.push_back(id);
      continue;
    }
    const auto offset =
        (shape.row_size + values.alignment - 1) / values.alignment * values.alignment;
    shape.offsets[id] = static_cast<std::uint32_t>(offset);
    shape.fields.push_back({id, shape.offsets[id], values});
    shape.row_size = offset + values.size;
  }
}

void describe(archetype& shape, const data_set& signature) {
  shape.signature = signature;
  for (data_id id = 0; id < max_data_types; ++id)
    if (signature[id])
      shape.by_key.push_back(id);
  std::ranges::sort(shape.by_key, {}, [](data_id id) { return type_of(id).key; });
  encode(shape.encoded_keys, static_cast<std::uint32_t>(shape.by_key.size()));
  for (const auto id : shape.by_key)
    encode(shape.encoded_keys, type_of(id).key);
  place_fields(shape);
}

struct archetype_registry {
  std::mutex mutex;
  std::unordered_map<data_set, archetype> known;
};

} // namespace

const archetype& archetype::of(const data_set& signature) {
  // Never destroyed, since a table with static storage may outlast any other such object.
  // NOLINTNEXTLINE(cppcoreguidelines-owning-memory,cppcoreguidelines-avoid-non-const-global-variables)
  static auto& shapes = *new archetype_registry;
  const std::scoped_lock lock{shapes.mutex};
  const auto [found, is_new] = shapes.known.try_emplace(signature);
  if (is_new)
    describe(found->second, signature);
  return found->second;
}

} // namespace apiary::ecs
