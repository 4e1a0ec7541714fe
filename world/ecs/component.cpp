#include "world/ecs/component.hpp"

#include "protocol/assert.hpp"

#include <array>
#include <atomic>
#include <mutex>

namespace apiary::ecs {
namespace {

/// It only grows, and never moves an entry, so it may be read while a plugin is loaded.
struct type_registry {
  std::array<data_type, max_data_types> types;
  /// Apart, as each component of each row that arrives is looked up here.
  std::array<std::uint32_t, max_data_types> keys{};
  std::atomic<std::size_t> count = 0;
  std::mutex adding;
};

type_registry& registry() {
  static type_registry known;
  return known;
}

} // namespace

const data_type& type_of(data_id id) {
  return registry().types[id];
}

std::optional<data_id> find_component(std::uint32_t key) {
  const auto& known = registry();
  for (std::size_t id = 0, count = known.count; id < count; ++id)
    if (known.keys[id] == key && known.types[id].make_array != nullptr)
      return static_cast<data_id>(id);
  return std::nullopt;
}

result<data_id> add_foreign_component(const data_type& type) {
  auto& known = registry();
  const std::lock_guard lock{known.adding};
  for (const auto& other : std::span{known.types}.first(known.count))
    if (other.key == type.key)
      return fail("the names {} and {} collide", other.name, type.name);
  if (known.count == max_data_types)
    return fail("{} is one type of component too many: the limit is {}, with the server's own",
                type.name, max_data_types);
  known.types[known.count] = type;
  known.keys[known.count] = type.key;
  return static_cast<data_id>(known.count++);
}

data_id detail::register_type(const data_type& type) noexcept {
  const auto id = add_foreign_component(type);
  if (!id)
    broken_invariant(id.error().message);
  return *id;
}

} // namespace apiary::ecs
